#pragma once

#include "decode/libav.hpp"

namespace s2vk {

/// Gives a hardware decoder's frames the layout of the software decoder's, so that one
/// configuration of the engine takes both.
class PlanarCopier {
public:
    /// `source` has the pixels of `frame` in host memory, in any YUV layout of whole words.
    AvFrame copy(const AVFrame& frame, const AVFrame& source, AVPixelFormat planar);

private:
    std::unique_ptr<AVBufferPool, AvDeleter<av_buffer_pool_uninit>> pool_;
    int pooled_bytes_ = 0;
};

} // namespace s2vk
