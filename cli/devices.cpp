#include "devices.hpp"

#include <memory>
#include <ostream>

#include "ssimulacra2_vk.h"
#include "table.hpp"

namespace s2vk {
namespace {

const char* or_null(const std::string& text) {
    return text.empty() ? nullptr : text.c_str();
}

struct Trial {
    std::string error; // empty where it passed
    std::string device;
    bool emulated_fma = false;
    bool is_on_cpu = false;
};

Trial try_settings(const S2vkSettings& settings) {
    S2vkContext* created = nullptr;
    const S2vkStatus status = s2vk_create(&settings, &created);
    const std::unique_ptr<S2vkContext, decltype(&s2vk_destroy)> context(created, s2vk_destroy);
    S2vkInputs inputs{};
    inputs.reference = inputs.distorted[0] = s2vk_default_format(S2VK_LAYOUT_YUV420P, 640, 360);
    inputs.distorted_count = 1;
    if (status != S2VK_OK || s2vk_configure(created, &inputs) != S2VK_OK) {
        return {.error = s2vk_error(created), .device = {}};
    }
    const S2vkSetup& setup = *s2vk_setup(created);
    return {.error = {},
            .device = setup.device,
            .emulated_fma = setup.emulated_fma != 0,
            .is_on_cpu = setup.backend == S2VK_BACKEND_CPU};
}

std::string self_check_result(const Device& device, const std::string& driver) {
    const std::string index = std::to_string(device.index);
    S2vkSettings settings = s2vk_default_settings();
    settings.backend = S2VK_BACKEND_VULKAN;
    settings.device = index.c_str();
    settings.driver = or_null(driver);
    settings.xyb = S2VK_XYB_GPU;
    const Trial whole = try_settings(settings);
    settings.xyb = S2VK_XYB_CPU;
    const Trial trial = whole.error.empty() ? whole : try_settings(settings);
    if (!trial.error.empty()) {
        return "failed: " + trial.error;
    }
    settings.backend = S2VK_BACKEND_AUTO;
    settings.xyb = S2VK_XYB_AUTO;
    const bool is_slower = device.is_real_gpu && try_settings(settings).is_on_cpu;
    return std::string("passed") + (trial.emulated_fma ? " with emulated fma" : "") +
           (whole.error.empty() ? "" : ", with xyb=cpu only") +
           (is_slower ? "; the CPU is faster" : "");
}

} // namespace

std::vector<Device> list_devices(const std::string& driver) {
    std::vector<Device> devices;
    s2vk_list_devices(
        or_null(driver),
        [](void* opaque, const S2vkDeviceInfo* found) {
            static_cast<std::vector<Device>*>(opaque)->push_back(
                {found->index, found->name, found->driver, found->is_real_gpu != 0});
        },
        &devices);
    return devices;
}

void print_devices(std::ostream& out, const std::string& driver) {
    Table table({{"Device"}, {"Name"}, {"Kind"}, {"Driver"}, {"Self-check"}});
    const std::vector<Device> devices = list_devices(driver);
    for (const Device& device : devices) {
        table.add({std::to_string(device.index), device.name,
                   device.is_real_gpu ? "GPU" : "software", device.driver,
                   self_check_result(device, driver)});
    }
    S2vkSettings settings = s2vk_default_settings();
    settings.backend = S2VK_BACKEND_CPU;
    const Trial cpu = try_settings(settings);
    table.add({"-", cpu.device, "CPU", "-", cpu.error.empty() ? "not needed" : cpu.error});
    table.print(out);
    if (devices.empty()) {
        settings.backend = S2VK_BACKEND_VULKAN;
        settings.driver = or_null(driver);
        out << "\nNo Vulkan device: " << try_settings(settings).error << "\n";
    }
}

} // namespace s2vk
