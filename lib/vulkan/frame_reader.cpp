#include "vulkan/frame_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/scope_exit.hpp"

namespace s2vk::vulkan {
namespace {

constexpr auto readable = vk::ImageLayout::eTransferSrcOptimal;

void make_readable(const Commands& commands, std::span<const S2vkVulkanImage> images) {
    std::vector<vk::ImageMemoryBarrier2> barriers;
    for (const S2vkVulkanImage& image : images) {
        // The semaphore has already made earlier writes available.
        barriers.push_back({.srcStageMask = vk::PipelineStageFlagBits2::eAllCommands,
                            .dstStageMask = vk::PipelineStageFlagBits2::eAllTransfer,
                            .dstAccessMask = vk::AccessFlagBits2::eTransferRead,
                            .oldLayout = static_cast<vk::ImageLayout>(image.layout),
                            .newLayout = readable,
                            .srcQueueFamilyIndex = vk::QueueFamilyIgnored,
                            .dstQueueFamilyIndex = vk::QueueFamilyIgnored,
                            .image = image.image,
                            .subresourceRange = {.aspectMask = vk::ImageAspectFlagBits::eColor,
                                                 .levelCount = 1,
                                                 .layerCount = 1}});
    }
    commands.pipelineBarrier2({.imageMemoryBarrierCount = static_cast<uint32_t>(barriers.size()),
                               .pImageMemoryBarriers = barriers.data()});
}

} // namespace

vk::BufferImageCopy rows_of(const PictureLayout::Plane& plane, size_t offset, int first,
                            int count) {
    return {.bufferOffset = offset + plane.offset,
            .bufferRowLength = static_cast<uint32_t>(plane.pitch / plane.texel_bytes),
            .imageSubresource = {.aspectMask = vk::ImageAspectFlagBits::eColor, .layerCount = 1},
            .imageOffset = {0, first, 0},
            .imageExtent = {static_cast<uint32_t>(plane.texels), static_cast<uint32_t>(count), 1}};
}

FrameReader::FrameReader(const Device& device) {
    for (const QueueId queue : device.image_copy_queues()) {
        streams_.emplace_back(device, queue.family, queue.index);
    }
}

std::vector<Moment> FrameReader::gathered() const {
    std::vector<Moment> moments;
    for (const Stream& stream : streams_) {
        if (stream.last().value > 0) {
            moments.push_back(stream.last());
        }
    }
    return moments;
}

Stream& FrameReader::stream_of(Moment copy) {
    return *std::ranges::find(streams_, copy.semaphore,
                              [](const Stream& stream) { return stream.last().semaphore; });
}

Moment FrameReader::gather(S2vkVulkanFrame& frame, const S2vkFormat& format,
                           const PictureLayout& layout, const Buffer& buffer, size_t offset) {
    Regions regions;
    for (size_t p = 0; p < layout.planes.size(); ++p) {
        regions[p] = {rows_of(layout.planes[p], offset, 0, layout.planes[p].rows)};
    }
    return copy(frame, format, layout.planes.size(), std::move(regions), buffer);
}

Moment FrameReader::copy(S2vkVulkanFrame& frame, const S2vkFormat& format, size_t plane_count,
                         Regions regions, const Buffer& buffer) {
    if (frame.lock != nullptr) {
        frame.lock(&frame);
    }
    const ScopeExit unlock([&] {
        if (frame.unlock != nullptr) {
            frame.unlock(&frame);
        }
    });
    const auto image_count = static_cast<size_t>(frame.image_count);
    const std::span images(frame.images, image_count);
    const bool multi_plane = image_count < plane_count;

    for (size_t p = 0; p < plane_count; ++p) {
        const bool chroma = format.model == S2VK_MODEL_YUV &&
                            std::cmp_not_equal(p, format.components[0].plane) &&
                            (std::cmp_equal(p, format.components[1].plane) ||
                             std::cmp_equal(p, format.components[2].plane));
        for (vk::BufferImageCopy& region : regions[p]) {
            region.imageOffset.x += frame.crop_left >> (chroma ? format.log2_chroma_width : 0);
            region.imageOffset.y += frame.crop_top >> (chroma ? format.log2_chroma_height : 0);
            if (multi_plane) {
                region.imageSubresource.aspectMask =
                    vk::ImageAspectFlags(VK_IMAGE_ASPECT_PLANE_0_BIT << p);
            }
        }
    }
    std::vector<Moment> waits;
    std::vector<Moment> signals;
    for (const S2vkVulkanImage& image : images) {
        waits.push_back({image.semaphore, image.value});
        signals.push_back({image.semaphore, image.value + 1});
    }
    const auto record = [&](const Commands& commands) {
        make_readable(commands, images);
        for (size_t p = 0; p < plane_count; ++p) {
            if (!regions[p].empty()) {
                commands.copyImageToBuffer(images[multi_plane ? 0 : p].image, readable,
                                           buffer.handle(), regions[p]);
            }
        }
        if (buffer.data() != nullptr) {
            barrier(commands);
        }
    };
    Stream& stream = streams_[turn_++ % streams_.size()];
    stream.submit(record, waits, std::move(signals));
    for (S2vkVulkanImage& image : images) {
        image.layout = static_cast<VkImageLayout>(readable);
        image.access = VK_ACCESS_2_TRANSFER_READ_BIT;
        ++image.value;
    }
    return stream.last();
}

} // namespace s2vk::vulkan
