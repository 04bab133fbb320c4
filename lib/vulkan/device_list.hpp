#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// Which devices there are and which to take, for code that needs nothing else of Vulkan.
namespace s2vk::vulkan {

struct DeviceChoice {
    std::string device{}; ///< index or part of a name; empty takes the best
    std::string driver{}; ///< empty takes the system's
    bool real_gpu_only = false;
};

using Uuid = std::array<uint8_t, 16>;

/// By their PCI numbers.
enum class Vendor : uint32_t { none = 0, amd = 0x1002, nvidia = 0x10de, intel = 0x8086 };

struct DeviceSummary {
    int index = 0;
    std::string name;
    std::string driver;
    bool is_real_gpu = false;
    int rank = 0; ///< Higher is better; 0 cannot run the shaders.
    Vendor vendor{};
    Uuid uuid{};
    std::optional<int64_t> render_node{}; ///< Its minor number.
};

std::vector<DeviceSummary> list_devices(const std::string& driver);

/// Throws, listing the devices, where none fits.
const DeviceSummary& choose_device(std::span<const DeviceSummary> devices,
                                   const DeviceChoice& choice);

} // namespace s2vk::vulkan
