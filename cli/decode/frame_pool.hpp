#pragma once

#include <map>
#include <mutex>

#include "decode/libav.hpp"

namespace s2vk {

/// Frames whose memory is used again once they are let go. Any thread may ask for one.
class FramePool {
public:
    using Allocator = AVBufferRef* (*)(size_t bytes);

    explicit FramePool(Allocator allocate = av_buffer_alloc) : allocate_(allocate) {}

    /// One for all decoders: each one's own would grow to the most that it ever had in flight.
    static FramePool& shared();

    AvFrame frame(AVPixelFormat layout, int width, int height);

private:
    Allocator allocate_;
    std::mutex mutex_;
    std::map<int, std::unique_ptr<AVBufferPool, AvDeleter<av_buffer_pool_uninit>>> by_size_;
};

} // namespace s2vk
