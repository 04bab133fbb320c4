#pragma once

#include <deque>

#include "vulkan/buffer.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk::vulkan {

/// Reads other people's Vulkan images. One copy on the device gives their exact codes, whatever
/// their format, and hands the images back before the scoring starts: a decoder may need them.
class FrameReader {
public:
    explicit FrameReader(const Device& device);

    /// Lays the frame out at `offset` as PictureLayout has it.
    void gather(S2vkVulkanFrame& frame, const S2vkFormat& format, const PictureLayout& layout,
                const Buffer& buffer, size_t offset);

    /// When all frames so far are in place.
    [[nodiscard]] std::vector<Moment> gathered() const;

    /// Fetches the rows that a thumbnail needs. The picture is valid until the next call.
    S2vkPicture fetch_thumbnail_rows(S2vkVulkanFrame& frame, const S2vkFormat& format);

private:
    using Regions = std::array<std::vector<vk::BufferImageCopy>, S2VK_MAX_PLANES>;

    /// Gives the stream that does it.
    Stream& copy_regions(S2vkVulkanFrame& frame, const S2vkFormat& format, size_t plane_count,
                         Regions regions, const Buffer& buffer);

    const Device& device_;
    Buffer thumbnail_rows_;
    std::deque<Stream> streams_;
    size_t turn_ = 0;
};

} // namespace s2vk::vulkan
