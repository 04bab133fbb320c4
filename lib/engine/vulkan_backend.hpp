#pragma once

#include <memory>

#include "engine/backend.hpp"
#include "engine/pace.hpp"
#include "vulkan/kernels.hpp"

namespace s2vk {

struct BatchLimits {
    int size = 0;             ///< 0 chooses by the pictures' size.
    size_t device_memory = 0; ///< 0 takes the default.
    Seconds time{0.1};        ///< For one piece of the device's work.
};

/// Takes smaller batches where memory is short. Its references must outlive it.
std::unique_ptr<Backend> make_vulkan_backend(const vulkan::Device& device,
                                             const std::shared_ptr<const vulkan::Kernels>& kernels,
                                             const Workload& workload, const BatchLimits& limits,
                                             ThreadPool& pool);

} // namespace s2vk
