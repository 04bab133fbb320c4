#include "vulkan/device_frame.hpp"

#include <bit>

namespace s2vk::test {
namespace {

vk::Extent3D extent_of(const PictureLayout::Plane& plane) {
    return {static_cast<uint32_t>(plane.texels), static_cast<uint32_t>(plane.rows), 1};
}

vk::Format format_of(const PictureLayout::Plane& plane) {
    constexpr std::array by_size{vk::Format::eR8Unorm, vk::Format::eR16Unorm,
                                 vk::Format::eR8G8B8A8Unorm, vk::Format::eR16G16B16A16Unorm};
    return by_size.at(std::countr_zero(static_cast<unsigned>(plane.texel_bytes)));
}

} // namespace

void DeviceFrame::add_image(const vulkan::Device& device, vk::Format format,
                            const PictureLayout::Plane& plane) {
    const std::array families{device.compute_family(), device.transfer_family()};
    const auto& image = images_.emplace_back(device.handle().createImage(
        {.imageType = vk::ImageType::e2D,
         .format = format,
         .extent = extent_of(plane),
         .mipLevels = 1,
         .arrayLayers = 1,
         .usage = vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst,
         .sharingMode = families[0] == families[1] ? vk::SharingMode::eExclusive
                                                   : vk::SharingMode::eConcurrent,
         .queueFamilyIndexCount = families.size(),
         .pQueueFamilyIndices = families.data()}));
    const vk::MemoryRequirements needs = image.getMemoryRequirements();
    memory_.push_back(device.handle().allocateMemory(
        {.allocationSize = needs.size,
         .memoryTypeIndex =
             vulkan::find_memory_type(device, needs.memoryTypeBits, vulkan::Memory::device)}));
    image.bindMemory(*memory_.back(), 0);

    const vk::SemaphoreTypeCreateInfo timeline{.semaphoreType = vk::SemaphoreType::eTimeline};
    semaphores_.push_back(device.handle().createSemaphore({.pNext = &timeline}));
    frame_.images[frame_.image_count++] = {*image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                           VK_ACCESS_2_TRANSFER_WRITE_BIT, *semaphores_.back(), 1};
}

DeviceFrame::DeviceFrame(const vulkan::Device& device, const S2vkFormat& format,
                         const S2vkPicture& picture, vk::Format multi_plane) {
    const PictureLayout layout(format);
    const bool one_image = multi_plane != vk::Format::eUndefined;
    for (const auto& plane : std::span(layout.planes).first(one_image ? 1 : layout.planes.size())) {
        add_image(device, one_image ? multi_plane : format_of(plane), plane);
    }
    const vulkan::Buffer staging(device, layout.bytes, vulkan::Memory::host);
    layout.copy(picture, staging.data());

    const auto upload = [&](const vulkan::Commands& commands) {
        constexpr auto writable = vk::ImageLayout::eTransferDstOptimal;
        for (const auto& image : images_) {
            const vk::ImageMemoryBarrier2 barrier{
                .dstStageMask = vk::PipelineStageFlagBits2::eAllTransfer,
                .dstAccessMask = vk::AccessFlagBits2::eTransferWrite,
                .newLayout = writable,
                .srcQueueFamilyIndex = vk::QueueFamilyIgnored,
                .dstQueueFamilyIndex = vk::QueueFamilyIgnored,
                .image = *image,
                .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}};
            commands.pipelineBarrier2(
                {.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
        }
        for (size_t p = 0; p < layout.planes.size(); ++p) {
            const PictureLayout::Plane& plane = layout.planes[p];
            const vk::ImageAspectFlags aspect(one_image ? VK_IMAGE_ASPECT_PLANE_0_BIT << p
                                                        : VK_IMAGE_ASPECT_COLOR_BIT);
            commands.copyBufferToImage(
                staging.handle(), *images_[one_image ? 0 : p], writable,
                vk::BufferImageCopy{.bufferOffset = plane.offset,
                                    .bufferRowLength =
                                        static_cast<uint32_t>(plane.pitch / plane.texel_bytes),
                                    .imageSubresource = {.aspectMask = aspect, .layerCount = 1},
                                    .imageExtent = extent_of(plane)});
        }
    };
    std::vector<vulkan::Moment> signals;
    signals.reserve(semaphores_.size());
    for (const auto& semaphore : semaphores_) {
        signals.push_back({*semaphore, 1});
    }
    vulkan::Stream(device, device.compute_family()).submit(upload, {}, signals);
}

} // namespace s2vk::test
