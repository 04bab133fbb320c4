#pragma once

#include <vector>

#include "vulkan/buffer.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk::test {

/// A picture uploaded to Vulkan images, as a decoder would leave it.
class DeviceFrame {
public:
    /// With a `multi_plane` format there is one image; otherwise one for each plane.
    DeviceFrame(const vulkan::Device& device, const S2vkFormat& format, const S2vkPicture& picture,
                vk::Format multi_plane = vk::Format::eUndefined);

    [[nodiscard]] S2vkVulkanFrame& frame() { return frame_; }
    [[nodiscard]] S2vkPicture picture() { return {.planes = {}, .strides = {}, .vulkan = &frame_}; }

private:
    void add_image(const vulkan::Device& device, vk::Format format,
                   const PictureLayout::Plane& plane);

    std::vector<vk::raii::DeviceMemory> memory_;
    std::vector<vk::raii::Image> images_;
    std::vector<vk::raii::Semaphore> semaphores_;
    S2vkVulkanFrame frame_{};
};

} // namespace s2vk::test
