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
constexpr int vectors = real::size / lanes;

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

/// first_root_terms for one exponent in each lane. With sixteen that covers nearly all pixels, and
/// the shuffles that look them up run beside the multiplications, which set the pace.
class RootTable {
public:
    static constexpr bool is_worthwhile = lanes >= 16;

    HWY_INLINE RootTable() {
        real::Word powers{};
        powers.v[0] = hn::ShiftLeft<23>(hn::Iota(words, lowest_exponent));
        const RootTerms terms = first_root_terms(from_word(powers));
        fourths_ = terms.fourth.v[0];
        scaled_ = terms.scaled.v[0];
    }

    /// The same as the reference mode's to_xyb.
    [[nodiscard]] HWY_INLINE Xyb to_xyb(bool floored, const Rgb& color) const {
        const real l = root(floored, mix_cone(0, color));
        const real m = root(floored, mix_cone(1, color));
        const real s = root(floored, mix_cone(2, color));
        return roots_to_xyb(l, m, s);
    }

private:
    static constexpr uint32_t lowest_exponent = 127 - 13;

    [[nodiscard]] HWY_INLINE real root(bool floored, const real& cone) const {
        Words places[vectors];
        Words all = hn::Zero(words);
        for (int vector = 0; vector < vectors; ++vector) {
            places[vector] = hn::ShiftRight<23>(hn::BitCast(words, cone.v[vector])) -
                             hn::Set(words, lowest_exponent);
            all |= places[vector];
        }
        if (HWY_UNLIKELY(!hn::AllTrue(words, all < hn::Set(words, lanes)))) {
            return cone_root(false, floored, cone);
        }
        RootTerms terms;
        for (int vector = 0; vector < vectors; ++vector) {
            const auto place = hn::IndicesFromVec(floats, places[vector]);
            terms.fourth.v[vector] = hn::TableLookupLanes(fourths_, place);
            terms.scaled.v[vector] = hn::TableLookupLanes(scaled_, place);
        }
        return reference_root(cone, terms);
    }

    Floats fourths_;
    Floats scaled_;
};

template <bool fast, bool with_x, bool with_b>
void xyb_channels(bool floored, ChannelRows linear, int width, ChannelRows xyb) {
    const RootTable table;
    for (int x = 0; x < width; x += real::size) {
        const Rgb light{real::load(linear[0] + x), real::load(linear[1] + x),
                        real::load(linear[2] + x)};
        const Xyb color = !fast && RootTable::is_worthwhile ? table.to_xyb(floored, light)
                                                            : to_xyb(fast, floored, light);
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

/// The even and the odd floats of two bundles.
HWY_INLINE std::pair<real, real> load_pairs(const float* from) {
    std::pair<real, real> pairs;
    for (int vector = 0; vector < vectors; ++vector) {
        const Floats low = hn::LoadU(floats, from + 2 * vector * lanes);
        const Floats high = hn::LoadU(floats, from + (2 * vector + 1) * lanes);
        pairs.first.v[vector] = hn::ConcatEven(floats, high, low);
        pairs.second.v[vector] = hn::ConcatOdd(floats, high, low);
    }
    return pairs;
}

void halve_rows(const float* top, const float* bottom, int width, float* output) {
    for (int x = 0; x < width; x += real::size) {
        const auto [top_left, top_right] = load_pairs(top + 2 * x);
        const auto [bottom_left, bottom_right] = load_pairs(bottom + 2 * x);
        mean_of_four(top_left, top_right, bottom_left, bottom_right).store(output + x);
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
