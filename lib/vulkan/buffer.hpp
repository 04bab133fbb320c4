#pragma once

#include <cstddef>

#include "vulkan/stream.hpp"

namespace s2vk::vulkan {

enum class Memory {
    device,
    host, ///< mapped and coherent; cached where possible, since the CPU reads it too
};

/// A buffer with its own memory, usable from both queue families. One of size 0 has no handle.
class Buffer {
public:
    Buffer() = default;
    Buffer(const Device& device, size_t size, Memory memory);

    [[nodiscard]] vk::Buffer handle() const { return *buffer_; }
    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] vk::DeviceAddress address() const { return address_; }
    [[nodiscard]] std::byte* data() const { return data_; }

private:
    vk::raii::DeviceMemory memory_ = nullptr;
    vk::raii::Buffer buffer_ = nullptr;
    size_t size_ = 0;
    vk::DeviceAddress address_ = 0;
    std::byte* data_ = nullptr;
};

void copy(const Commands& commands, const Buffer& from, const Buffer& to, size_t bytes);

uint32_t find_memory_type(const Device& device, uint32_t allowed_types, Memory memory);

/// The size of the heap that Memory::device draws on.
size_t device_heap_size(const Device& device);

} // namespace s2vk::vulkan
