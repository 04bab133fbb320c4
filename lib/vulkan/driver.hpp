#pragma once

#include <string>

#include <vulkan/vulkan_core.h>

namespace s2vk::vulkan {

/// The entry point of the system's Vulkan loader.
PFN_vkGetInstanceProcAddr open_loader();

/// The entry point of the driver at `path`: its JSON manifest or its library.
PFN_vkGetInstanceProcAddr open_driver(const std::string& path);

} // namespace s2vk::vulkan
