#pragma once

#include <string>
#include <vector>

#include "vulkan/api.hpp"

namespace s2vk::vulkan {

struct DeviceChoice {
    std::string device; ///< index or part of a name; empty takes the best
    std::string driver; ///< empty takes the system's
    bool real_gpu_only = false;
};

struct DeviceSummary {
    std::string name;
    std::string driver;
    bool is_real_gpu = false;
};

vk::raii::Instance create_instance(const vk::raii::Context& context);

vk::raii::PhysicalDevice choose_device(const vk::raii::Instance& instance,
                                       const DeviceChoice& choice);

DeviceSummary summarize(const vk::raii::PhysicalDevice& device);

std::vector<DeviceSummary> list_devices(const std::string& driver);

} // namespace s2vk::vulkan
