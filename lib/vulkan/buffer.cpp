#include "vulkan/buffer.hpp"

#include "base/error.hpp"

namespace s2vk::vulkan {

uint32_t find_memory_type(const Device& device, uint32_t allowed_types, Memory memory) {
    using Flag = vk::MemoryPropertyFlagBits;
    const vk::MemoryPropertyFlags mapped = Flag::eHostVisible | Flag::eHostCoherent;
    const auto preferences = memory == Memory::host
                                 ? std::array{mapped | Flag::eHostCached, mapped}
                                 : std::array<vk::MemoryPropertyFlags, 2>{Flag::eDeviceLocal, {}};
    const auto offered = device.memory();
    for (const vk::MemoryPropertyFlags wanted : preferences) {
        for (uint32_t type = 0; type < offered.memoryTypeCount; ++type) {
            if (((allowed_types >> type) & 1U) != 0 &&
                (offered.memoryTypes[type].propertyFlags & wanted) == wanted) {
                return type;
            }
        }
    }
    throw Error(S2VK_ERROR_DEVICE, "the Vulkan device has no memory that the host can map");
}

Buffer::Buffer(const Device& device, size_t size, Memory memory) : size_(size) {
    if (size == 0) {
        return;
    }
    using Usage = vk::BufferUsageFlagBits;
    const std::array families{device.compute_family(), device.transfer_family()};
    buffer_ = device.handle().createBuffer(
        {.size = size,
         .usage = Usage::eStorageBuffer | Usage::eShaderDeviceAddress | Usage::eTransferSrc |
                  Usage::eTransferDst,
         .sharingMode = families[0] == families[1] ? vk::SharingMode::eExclusive
                                                   : vk::SharingMode::eConcurrent,
         .queueFamilyIndexCount = families.size(),
         .pQueueFamilyIndices = families.data()});

    const vk::MemoryRequirements needs = buffer_.getMemoryRequirements();
    const vk::MemoryAllocateFlagsInfo addressable{.flags =
                                                      vk::MemoryAllocateFlagBits::eDeviceAddress};
    memory_ = device.handle().allocateMemory(
        {.pNext = &addressable,
         .allocationSize = needs.size,
         .memoryTypeIndex = find_memory_type(device, needs.memoryTypeBits, memory)});
    buffer_.bindMemory(*memory_, 0);
    address_ = device.handle().getBufferAddress({.buffer = *buffer_});
    if (memory == Memory::host) {
        data_ = static_cast<std::byte*>(memory_.mapMemory(0, vk::WholeSize));
    }
}

void copy(const Commands& commands, const Buffer& from, const Buffer& to, size_t bytes) {
    commands.copyBuffer(from.handle(), to.handle(), vk::BufferCopy{.size = bytes});
}

size_t device_heap_size(const Device& device) {
    const auto offered = device.memory();
    const uint32_t type = find_memory_type(device, ~0U, Memory::device);
    return offered.memoryHeaps[offered.memoryTypes[type].heapIndex].size;
}

} // namespace s2vk::vulkan
