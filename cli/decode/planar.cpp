#include "decode/planar.hpp"

#include <cstring>

#include "decode/frame_pool.hpp"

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

} // namespace

AvFrame planar_copy(const AVFrame& frame, AVPixelFormat planar) {
    const AVPixFmtDescriptor& from = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    const AVPixFmtDescriptor& to = *av_pix_fmt_desc_get(planar);
    const bool is_wide = to.comp[0].depth > 8;
    if (from.log2_chroma_w != to.log2_chroma_w || from.log2_chroma_h != to.log2_chroma_h ||
        from.nb_components < to.nb_components || (from.comp[0].depth > 8) != is_wide ||
        ((from.flags | to.flags) & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BITSTREAM)) != 0) {
        throw InputFault(std::string("the hardware gives ") + from.name + " for " + to.name);
    }

    AvFrame copy = FramePool::shared().frame(planar, frame.width, frame.height);
    av_check(av_frame_copy_props(copy.get(), &frame));
    for (ptrdiff_t y = 0; y < frame.height; ++y) {
        const bool has_chroma = y < AV_CEIL_RSHIFT(frame.height, to.log2_chroma_h);
        for (int c = 0; c < (has_chroma ? to.nb_components : 1); ++c) {
            const AVComponentDescriptor& samples = from.comp[c];
            (is_wide
                 ? copy_row<uint16_t>
                 : copy_row<uint8_t>)(frame.data[samples.plane] +
                                          y * frame.linesize[samples.plane] + samples.offset,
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
