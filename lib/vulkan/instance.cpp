#include "vulkan/instance.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "base/error.hpp"
#include "vulkan/driver.hpp"

namespace s2vk::vulkan {
namespace {

/// Higher is better; 0 cannot run the shaders.
int rank(const vk::raii::PhysicalDevice& device) {
    const auto properties = device.getProperties();
    if (properties.apiVersion < vk::ApiVersion13) {
        return 0;
    }
    switch (properties.deviceType) {
    case vk::PhysicalDeviceType::eDiscreteGpu:
        return 3;
    case vk::PhysicalDeviceType::eCpu:
        return 1;
    default:
        return 2;
    }
}

bool is_called(const std::string& wanted, size_t index, const std::string& name) {
    if (std::ranges::all_of(wanted, [](unsigned char c) { return std::isdigit(c) != 0; }) &&
        wanted.size() <= 2) { // longer numbers are models, such as 4090
        return wanted == std::to_string(index);
    }
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return !std::ranges::search(name, wanted, {}, lower, lower).empty();
}

} // namespace

vk::raii::Instance create_instance(const vk::raii::Context& context) {
    const vk::ApplicationInfo application{.pEngineName = "ssimulacra2_vk",
                                          .apiVersion = vk::ApiVersion13};
    try {
        return context.createInstance({.pApplicationInfo = &application});
    } catch (const vk::IncompatibleDriverError&) {
        throw Error(S2VK_ERROR_DEVICE, "no Vulkan driver");
    }
}

vk::raii::PhysicalDevice choose_device(const vk::raii::Instance& instance,
                                       const DeviceChoice& choice) {
    const auto devices = instance.enumeratePhysicalDevices();
    const vk::raii::PhysicalDevice* best = nullptr;
    std::string found;
    for (size_t index = 0; index < devices.size(); ++index) {
        const DeviceSummary summary = summarize(devices[index]);
        found += std::format("{} {}: {}", index == 0 ? "; found" : ",", index, summary.name);
        const bool wanted = choice.device.empty() ? summary.is_real_gpu || !choice.real_gpu_only
                                                  : is_called(choice.device, index, summary.name);
        if (wanted && rank(devices[index]) > (best != nullptr ? rank(*best) : 0)) {
            best = &devices[index];
        }
    }
    if (best == nullptr) {
        const std::string sought = !choice.device.empty() ? "device '" + choice.device + "'"
                                   : choice.real_gpu_only ? "real GPU"
                                                          : "device";
        throw Error(S2VK_ERROR_DEVICE, std::format("no {} with Vulkan 1.3{}", sought, found));
    }
    return *best;
}

DeviceSummary summarize(const vk::raii::PhysicalDevice& device) {
    const auto chain =
        device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceDriverProperties>();
    const auto& properties = chain.get<vk::PhysicalDeviceProperties2>().properties;
    const auto& driver = chain.get<vk::PhysicalDeviceDriverProperties>();
    return {.name = properties.deviceName,
            .driver = std::format("{} {}", driver.driverName.data(), driver.driverInfo.data()),
            .is_real_gpu = properties.deviceType != vk::PhysicalDeviceType::eCpu};
}

std::vector<DeviceSummary> list_devices(const std::string& driver) {
    const vk::raii::Context context(open_driver(driver));
    const vk::raii::Instance instance = create_instance(context);
    std::vector<DeviceSummary> summaries;
    for (const auto& device : instance.enumeratePhysicalDevices()) {
        summaries.push_back(summarize(device));
    }
    return summaries;
}

} // namespace s2vk::vulkan
