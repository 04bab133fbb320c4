#include "decode/frame_pool.hpp"

extern "C" {
#include <libavutil/imgutils.h>
}

namespace s2vk {

FramePool& FramePool::shared() {
    static FramePool pool;
    return pool;
}

AvFrame FramePool::frame(AVPixelFormat layout, int width, int height) {
    constexpr int alignment = 64;
    const int bytes = av_check(av_image_get_buffer_size(layout, width, height, alignment));
    std::unique_lock lock(mutex_);
    auto& pool = by_size_[bytes];
    if (!pool) {
        pool.reset(allocated(av_buffer_pool_init(bytes + alignment, allocate_)));
    }
    lock.unlock();

    AvFrame made = new_frame();
    made->format = layout;
    made->width = width;
    made->height = height;
    made->buf[0] = allocated(av_buffer_pool_get(pool.get()));
    av_image_fill_arrays(made->data, made->linesize, made->buf[0]->data, layout, width, height,
                         alignment);
    return made;
}

} // namespace s2vk
