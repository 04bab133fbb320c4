#pragma once

#include <string>
#include <vector>

#include "vulkan/api.hpp"

namespace s2vk::vulkan {

struct DeviceChoice {
    std::string device; ///< index or part of a name; empty takes the best
    std::string driver; ///< empty takes the system's
    bool real_gpu_only = false;
    PFN_vkGetInstanceProcAddr loader = nullptr; ///< null takes the system's
};

struct DeviceSummary {
    std::string name;
    std::string driver;
    bool is_real_gpu = false;
};

/// An instance that sees only `driver`, or the system's drivers if that is empty.
vk::raii::Instance create_instance(const vk::raii::Context& context, const std::string& driver);

vk::raii::PhysicalDevice choose_device(const vk::raii::Instance& instance,
                                       const DeviceChoice& choice);

DeviceSummary summarize(const vk::raii::PhysicalDevice& device);

std::vector<DeviceSummary> list_devices(const std::string& driver);

} // namespace s2vk::vulkan
