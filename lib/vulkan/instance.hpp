#pragma once

#include "vulkan/api.hpp"
#include "vulkan/device_list.hpp"

namespace s2vk::vulkan {

vk::raii::Instance create_instance(const vk::raii::Context& context);

vk::raii::PhysicalDevice choose_device(const vk::raii::Instance& instance,
                                       const DeviceChoice& choice);

bool has_extension(const vk::raii::PhysicalDevice& device, std::string_view name);

DeviceSummary summarize(const vk::raii::PhysicalDevice& device);

} // namespace s2vk::vulkan
