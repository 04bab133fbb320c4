#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "color/thumbnail.hpp"
#include "vulkan/frame_reader.hpp"

namespace s2vk::vulkan {

/// Brings what a thumbnail reads from the device to the host. Frames are told apart by their ids.
///
/// A small frame is fetched whole and kept for its scoring: at thousands of frames a second, the
/// interrupt that ends each piece of device work costs more than the bytes.
class ThumbnailFetcher {
public:
    ThumbnailFetcher(const Device& device, int input_count);

    /// Starts the fetch unless it is under way. The picture is valid until the next call.
    std::optional<ThumbnailSource> fetch(S2vkVulkanFrame& frame, const S2vkFormat& format,
                                         bool wait);

    /// Hands over the whole frame if it has arrived in this layout, and otherwise null.
    std::shared_ptr<const Buffer> take_whole(const S2vkVulkanFrame& frame,
                                             const PictureLayout& layout);

private:
    struct Fetch {
        uint64_t frame_id;
        PictureLayout frame_layout;
        std::shared_ptr<const Buffer> buffer;
        Moment arrival;
    };

    std::deque<Fetch>::iterator find(const S2vkVulkanFrame& frame, const PictureLayout& layout);
    Fetch start(S2vkVulkanFrame& frame, const S2vkFormat& format, const PictureLayout& layout);
    std::shared_ptr<const Buffer> spare_buffer(size_t bytes);

    const Device& device_;
    size_t most_fetches_;
    std::vector<std::shared_ptr<Buffer>> buffers_; ///< One that nobody else holds is spare.
    std::deque<Fetch> fetches_;
    FrameReader frames_;
};

} // namespace s2vk::vulkan
