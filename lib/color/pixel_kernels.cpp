#include "color/pixel_kernels.hpp"

#include "color/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/pixel_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "color/real-inl.hpp"

namespace s2vk::HWY_NAMESPACE {
namespace {

using real = std::conditional_t<HWY_NATIVE_FMA, Bundle<0, 1, 2, 3>, Bundle<0>>;
static_assert(row_granule % real::size == 0);

#include "arithmetic/curves.h"

#include "arithmetic/color.h"

HWY_INLINE void linearize_as(ColorFlags flags, const Conversion& conversion,
                             std::array<const float*, 4> samples, float background,
                             ChannelRows linear) {
    const ColorFactors factors = conversion.factors;
    for (int x = 0, width = conversion.output.width; x < width; x += real::size) {
        const Rgb color =
            to_linear(flags, factors, real::load(samples[0] + x), real::load(samples[1] + x),
                      real::load(samples[2] + x), real::load(samples[3] + x), background);
        color.r.store(linear[0] + x);
        color.g.store(linear[1] + x);
        color.b.store(linear[2] + x);
    }
}

void linearize_row(const Conversion& conversion, const std::array<const float*, 4>& samples,
                   float background, const ChannelRows& linear) {
    // Most video takes these branches, so it gets a loop that has none.
    constexpr ColorFlags video = {model_yuv, alpha_none, curve_gamma24, 1, 0, 0};
    const ColorFlags flags = conversion.flags;
    if (flags.model == video.model && flags.alpha == video.alpha && flags.curve == video.curve &&
        flags.gamut == video.gamut) {
        linearize_as(video, conversion, samples, background, linear);
    } else {
        linearize_as(flags, conversion, samples, background, linear);
    }
}

template <bool fast, bool with_x, bool with_b>
void xyb_channels(bool floored, ChannelRows linear, int width, ChannelRows xyb) {
    for (int x = 0; x < width; x += real::size) {
        const Xyb color = to_xyb(
            fast, floored,
            {real::load(linear[0] + x), real::load(linear[1] + x), real::load(linear[2] + x)});
        if (with_x && xyb[channel_x]) {
            color.x.store(xyb[channel_x] + x);
        }
        if (xyb[channel_y]) {
            color.y.store(xyb[channel_y] + x);
        }
        if (with_b && xyb[channel_b]) {
            color.b.store(xyb[channel_b] + x);
        }
    }
}

void xyb_row(bool fast, bool floored, const ChannelRows& linear, int width,
             const ChannelRows& xyb) {
    const auto kernel = !fast            ? xyb_channels<false, true, true>
                        : xyb[channel_b] ? xyb_channels<true, true, true>
                        : xyb[channel_x] ? xyb_channels<true, true, false>
                                         : xyb_channels<true, false, false>;
    kernel(floored, linear, width, xyb);
}

/// Each float's neighbour in its pair.
template <int... i> HWY_INLINE Bundle<i...> partners(const Bundle<i...>& pairs) {
    return {hn::Reverse2(floats, pairs.v[i])...};
}

void halve_rows(const float* top, const float* bottom, int width, float* output) {
    // Odd lanes are dropped at the end, as shuffles across a vector cost more than the sums do.
    constexpr int vectors = real::size / lanes;
    for (int x = 0; x < width; x += real::size) {
        Floats means[2 * vectors];
        for (int half = 0; half < 2; ++half) {
            const real upper = real::load(top + 2 * x + half * real::size);
            const real lower = real::load(bottom + 2 * x + half * real::size);
            const real mean = mean_of_four(upper, partners(upper), lower, partners(lower));
            for (int index = 0; index < vectors; ++index) {
                means[half * vectors + index] = mean.v[index];
            }
        }
        for (int index = 0; index < vectors; ++index) {
            hn::StoreU(hn::ConcatEven(floats, means[2 * index + 1], means[2 * index]), floats,
                       output + x + index * lanes);
        }
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(linearize_row);
HWY_EXPORT(halve_rows);
HWY_EXPORT(xyb_row);

void linearize_row(const Conversion& conversion, const std::array<const float*, 4>& samples,
                   float background, const ChannelRows& linear) {
    HWY_DYNAMIC_DISPATCH(linearize_row)(conversion, samples, background, linear);
}

void halve_rows(const float* top, const float* bottom, int width, float* output) {
    HWY_DYNAMIC_DISPATCH(halve_rows)(top, bottom, width, output);
}

void xyb_row(bool fast, bool floored, const ChannelRows& linear, int width,
             const ChannelRows& xyb) {
    HWY_DYNAMIC_DISPATCH(xyb_row)(fast, floored, linear, width, xyb);
}

} // namespace s2vk
#endif
