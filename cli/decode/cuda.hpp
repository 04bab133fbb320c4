#pragma once

#include <vector>

#include "decode/hardware.hpp"

/// NVIDIA's decoders. The driver is loaded on first use.
namespace s2vk {

/// The GPUs that CUDA_VISIBLE_DEVICES leaves, in CUDA's order. None without the driver.
const std::vector<vulkan::Uuid>& cuda_devices();

std::unique_ptr<Accelerator> open_cuda(const vulkan::Uuid& uuid);

} // namespace s2vk
