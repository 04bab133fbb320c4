#include "vulkan/thumbnail_fetcher.hpp"

#include <algorithm>

namespace s2vk::vulkan {
namespace {

/// Up to 720p, one region for each plane takes less time than one for each row that is needed.
bool is_fetched_whole(const PictureLayout& layout) {
    return layout.bytes <= 1'500'000;
}

S2vkFormat fetched_format(S2vkFormat format, const PictureLayout& layout) {
    if (!is_fetched_whole(layout)) {
        format.height = thumbnail_row_count;
    }
    return format;
}

} // namespace

ThumbnailFetcher::ThumbnailFetcher(const Device& device, int input_count)
    : device_(device), most_fetches_(size_t{S2VK_THUMBNAILS_AHEAD} * input_count), frames_(device) {
}

std::optional<ThumbnailSource> ThumbnailFetcher::fetch(S2vkVulkanFrame& frame,
                                                       const S2vkFormat& format, bool wait) {
    const PictureLayout layout(format);
    auto found = find(frame, layout);
    if (found == fetches_.end()) {
        if (fetches_.size() == most_fetches_) {
            frames_.wait(fetches_.front().arrival);
            fetches_.pop_front();
        }
        found = fetches_.insert(fetches_.end(), start(frame, format, layout));
    }
    if (!frames_.has_reached(found->arrival)) {
        if (!wait && frame.id != 0) {
            return std::nullopt;
        }
        frames_.wait(found->arrival);
    }

    const S2vkFormat fetched = fetched_format(format, layout);
    const S2vkPicture picture = PictureLayout(fetched).view(found->buffer->data()).picture;
    if (frame.id == 0 || !is_fetched_whole(layout)) {
        fetches_.erase(found);
    }
    return ThumbnailSource{fetched, picture};
}

std::shared_ptr<const Buffer> ThumbnailFetcher::take_whole(const S2vkVulkanFrame& frame,
                                                           const PictureLayout& layout) {
    const auto found = find(frame, layout);
    if (found == fetches_.end() || !is_fetched_whole(layout) ||
        !frames_.has_reached(found->arrival)) {
        return nullptr;
    }
    std::shared_ptr<const Buffer> buffer = std::move(found->buffer);
    fetches_.erase(found);
    return buffer;
}

std::deque<ThumbnailFetcher::Fetch>::iterator ThumbnailFetcher::find(const S2vkVulkanFrame& frame,
                                                                     const PictureLayout& layout) {
    return std::ranges::find_if(fetches_, [&](const Fetch& fetch) {
        return fetch.frame_id == frame.id && fetch.frame_layout == layout;
    });
}

ThumbnailFetcher::Fetch ThumbnailFetcher::start(S2vkVulkanFrame& frame, const S2vkFormat& format,
                                                const PictureLayout& layout) {
    const PictureLayout fetched(fetched_format(format, layout));
    const auto buffer = spare_buffer(fetched.bytes);
    if (is_fetched_whole(layout)) {
        return {frame.id, layout, buffer, frames_.gather(frame, format, layout, *buffer, 0)};
    }
    FrameReader::Regions regions;
    for (size_t p = 0; p < fetched.planes.size(); ++p) {
        if (has_thumbnail_plane(format, static_cast<int>(p))) {
            const PictureLayout::Plane& plane = fetched.planes[p];
            for (int y = 0; y < thumbnail_row_count; ++y) {
                regions[p].push_back(rows_of(plane, y * plane.pitch, thumbnail_row(format, y), 1));
            }
        }
    }
    return {frame.id, layout, buffer,
            frames_.copy(frame, format, fetched.planes.size(), std::move(regions), *buffer)};
}

std::shared_ptr<const Buffer> ThumbnailFetcher::spare_buffer(size_t bytes) {
    const auto spare =
        std::ranges::find_if(buffers_, [](const auto& buffer) { return buffer.use_count() == 1; });
    const std::shared_ptr<Buffer>& buffer =
        spare != buffers_.end() ? *spare : buffers_.emplace_back(std::make_shared<Buffer>());
    if (buffer->size() < bytes) {
        *buffer = Buffer(device_, bytes, Memory::host);
    }
    return buffer;
}

} // namespace s2vk::vulkan
