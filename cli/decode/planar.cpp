#include "decode/planar.hpp"

#include <cstring>
#include <map>
#include <mutex>

extern "C" {
#include <libavutil/imgutils.h>
}

namespace s2vk {
namespace {

/// The usual steps are constants, so that the compiler makes vector code of them.
template <class Sample, int Step>
void copy_samples(const Sample* __restrict from, int step, int shift, Sample* __restrict to,
                  int count) {
    for (int x = 0; x < count; ++x) {
        const Sample sample = from[ptrdiff_t{x} * (Step > 0 ? Step : step)];
        to[x] = sizeof(Sample) == 1 ? sample : static_cast<Sample>(sample >> (shift & 15));
    }
}

template <class Sample>
void copy_row(const uint8_t* from, int step_bytes, int shift, uint8_t* to, int count) {
    const int step = step_bytes / static_cast<int>(sizeof(Sample));
    if (step == 1 && shift == 0) {
        std::memcpy(to, from, count * sizeof(Sample));
        return;
    }
    const auto copy = step == 1   ? copy_samples<Sample, 1>
                      : step == 2 ? copy_samples<Sample, 2>
                                  : copy_samples<Sample, 0>;
    copy(reinterpret_cast<const Sample*>(from), step, shift, reinterpret_cast<Sample*>(to), count);
}

/// All decoders share the pools: each one's own would grow to the most that it ever had in flight.
AVBufferRef* pooled_buffer(int bytes) {
    static std::mutex mutex;
    static std::map<int, std::unique_ptr<AVBufferPool, AvDeleter<av_buffer_pool_uninit>>> pools;
    std::unique_lock lock(mutex);
    auto& pool = pools[bytes];
    if (!pool) {
        pool.reset(allocated(av_buffer_pool_init(bytes + AV_INPUT_BUFFER_PADDING_SIZE, nullptr)));
    }
    lock.unlock();
    return allocated(av_buffer_pool_get(pool.get()));
}

} // namespace

AvFrame planar_copy(const AVFrame& frame, const AVFrame& source, AVPixelFormat planar) {
    const AVPixFmtDescriptor& from =
        *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(source.format));
    const AVPixFmtDescriptor& to = *av_pix_fmt_desc_get(planar);
    const bool is_wide = to.comp[0].depth > 8;
    if (from.log2_chroma_w != to.log2_chroma_w || from.log2_chroma_h != to.log2_chroma_h ||
        from.nb_components < to.nb_components || (from.comp[0].depth > 8) != is_wide ||
        ((from.flags | to.flags) & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BITSTREAM)) != 0) {
        throw InputFault(std::string("the hardware gives ") + from.name + " for " + to.name);
    }

    constexpr int alignment = 64;
    const int bytes =
        av_check(av_image_get_buffer_size(planar, frame.width, frame.height, alignment));
    AvFrame copy = new_frame();
    av_check(av_frame_copy_props(copy.get(), &frame));
    copy->format = planar;
    copy->width = frame.width;
    copy->height = frame.height;
    copy->buf[0] = pooled_buffer(bytes);
    av_image_fill_arrays(copy->data, copy->linesize, copy->buf[0]->data, planar, frame.width,
                         frame.height, alignment);

    for (ptrdiff_t y = 0; y < frame.height; ++y) {
        const bool has_chroma = y < AV_CEIL_RSHIFT(frame.height, to.log2_chroma_h);
        for (int c = 0; c < (has_chroma ? to.nb_components : 1); ++c) {
            const AVComponentDescriptor& samples = from.comp[c];
            (is_wide
                 ? copy_row<uint16_t>
                 : copy_row<uint8_t>)(source.data[samples.plane] +
                                          y * source.linesize[samples.plane] + samples.offset,
                                      samples.step,
                                      samples.shift + samples.depth - to.comp[c].depth,
                                      copy->data[c] + y * copy->linesize[c],
                                      AV_CEIL_RSHIFT(frame.width, c == 0 ? 0 : to.log2_chroma_w));
        }
    }
    av_check(av_frame_apply_cropping(copy.get(), AV_FRAME_CROP_UNALIGNED));
    return copy;
}

} // namespace s2vk
