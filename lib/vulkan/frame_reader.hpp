#pragma once

#include <deque>

#include "vulkan/buffer.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk::vulkan {

/// The region that puts `count` rows of an image, from `first` on, at `offset` within a plane.
vk::BufferImageCopy rows_of(const PictureLayout::Plane& plane, size_t offset, int first, int count);

/// Reads other people's Vulkan images. One copy on the device gives their exact codes, whatever
/// their format, and hands the images back before the scoring starts: a decoder may need them.
class FrameReader {
public:
    using Regions = std::array<std::vector<vk::BufferImageCopy>, S2VK_MAX_PLANES>;

    explicit FrameReader(const Device& device);

    /// Lays the frame out at `offset` as PictureLayout has it.
    Moment gather(S2vkVulkanFrame& frame, const S2vkFormat& format, const PictureLayout& layout,
                  const Buffer& buffer, size_t offset);

    /// When all frames so far are in place.
    [[nodiscard]] std::vector<Moment> gathered() const;

    /// `regions` are by plane, and within the frame's visible part.
    Moment copy(S2vkVulkanFrame& frame, const S2vkFormat& format, size_t plane_count,
                Regions regions, const Buffer& buffer);

    /// These take the moment at which one of its copies is complete.
    bool has_reached(Moment copy) { return stream_of(copy).has_reached(copy); }
    void wait(Moment copy) { stream_of(copy).wait(copy); }

private:
    Stream& stream_of(Moment copy);

    std::deque<Stream> streams_;
    size_t turn_ = 0;
};

} // namespace s2vk::vulkan
