#pragma once

#include <string>

#include <vulkan/vulkan_core.h>

namespace s2vk::vulkan {

/// The entry point of the driver at `path`, which is its JSON manifest or its library; or, if
/// `path` is empty, of the system's loader.
PFN_vkGetInstanceProcAddr open_driver(const std::string& path);

} // namespace s2vk::vulkan
