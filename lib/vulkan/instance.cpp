#include "vulkan/instance.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "base/error.hpp"
#include "vulkan/driver.hpp"

namespace s2vk::vulkan {
namespace {

int rank(const vk::PhysicalDeviceProperties& properties) {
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

bool is_called(const std::string& wanted, int index, const std::string& name) {
    if (std::ranges::all_of(wanted, [](unsigned char c) { return std::isdigit(c) != 0; }) &&
        wanted.size() <= 2) { // longer numbers are models, such as 4090
        return wanted == std::to_string(index);
    }
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return !std::ranges::search(name, wanted, {}, lower, lower).empty();
}

std::optional<int64_t> render_node(const vk::raii::PhysicalDevice& device) {
    using Drm = vk::PhysicalDeviceDrmPropertiesEXT;
    if (!has_extension(device, vk::EXTPhysicalDeviceDrmExtensionName)) {
        return std::nullopt;
    }
    const Drm drm = device.getProperties2<vk::PhysicalDeviceProperties2, Drm>().get<Drm>();
    return drm.hasRender != 0 ? std::optional(drm.renderMinor) : std::nullopt;
}

std::vector<DeviceSummary> summarize_all(const std::vector<vk::raii::PhysicalDevice>& devices) {
    std::vector<DeviceSummary> summaries;
    for (const auto& device : devices) {
        summaries.push_back(summarize(device));
        summaries.back().index = static_cast<int>(summaries.size()) - 1;
    }
    return summaries;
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
    return devices[choose_device(summarize_all(devices), choice).index];
}

const DeviceSummary& choose_device(std::span<const DeviceSummary> devices,
                                   const DeviceChoice& choice) {
    const DeviceSummary* best = nullptr;
    std::string found;
    for (const DeviceSummary& device : devices) {
        found +=
            std::format("{} {}: {}", found.empty() ? "; found" : ",", device.index, device.name);
        const bool wanted = choice.device.empty()
                                ? device.is_real_gpu || !choice.real_gpu_only
                                : is_called(choice.device, device.index, device.name);
        if (wanted && device.rank > (best != nullptr ? best->rank : 0)) {
            best = &device;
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

bool has_extension(const vk::raii::PhysicalDevice& device, std::string_view name) {
    return std::ranges::any_of(
        device.enumerateDeviceExtensionProperties(),
        [&](const auto& extension) { return std::string_view(extension.extensionName) == name; });
}

DeviceSummary summarize(const vk::raii::PhysicalDevice& device) {
    const auto chain =
        device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceDriverProperties,
                              vk::PhysicalDeviceIDProperties>();
    const auto& properties = chain.get<vk::PhysicalDeviceProperties2>().properties;
    const auto& driver = chain.get<vk::PhysicalDeviceDriverProperties>();
    return {.name = properties.deviceName,
            .driver = std::format("{} {}", driver.driverName.data(), driver.driverInfo.data()),
            .is_real_gpu = properties.deviceType != vk::PhysicalDeviceType::eCpu,
            .rank = rank(properties),
            .vendor = static_cast<Vendor>(properties.vendorID),
            .uuid = chain.get<vk::PhysicalDeviceIDProperties>().deviceUUID,
            .render_node = render_node(device)};
}

std::vector<DeviceSummary> list_devices(const std::string& driver) {
    const vk::raii::Context context(open_driver(driver));
    const vk::raii::Instance instance = create_instance(context);
    return summarize_all(instance.enumeratePhysicalDevices());
}

} // namespace s2vk::vulkan
