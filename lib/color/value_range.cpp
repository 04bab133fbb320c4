#include "color/value_range.hpp"

#include <algorithm>
#include <cmath>

#include "color/scalar_arithmetic.hpp"

namespace s2vk {
namespace {

using Box = std::array<ValueRange, 3>;

/// Covers rounding and the ripple of the polynomials, and leaves an end at zero where it is.
ValueRange loosen(ValueRange range) {
    constexpr float slack = 1e-3F;
    return {range.low - slack * std::abs(range.low), range.high + slack * std::abs(range.high)};
}

ValueRange exactly(float value) {
    return {value, value};
}

ValueRange hull(ValueRange a, ValueRange b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

ValueRange hull(const Box& box) {
    return hull(box[0], hull(box[1], box[2]));
}

ValueRange operator+(ValueRange a, ValueRange b) {
    return {a.low + b.low, a.high + b.high};
}

ValueRange operator*(float factor, ValueRange range) {
    return hull(exactly(factor * range.low), exactly(factor * range.high));
}

ValueRange operator*(ValueRange a, ValueRange b) {
    return hull(a.low * b, a.high * b);
}

ValueRange mix(const float* weights, const Box& box) {
    return weights[0] * box[0] + weights[1] * box[1] + weights[2] * box[2];
}

ValueRange resample(const ResampleTable& table, ValueRange samples) {
    ValueRange all = samples;
    for (size_t position = 0; position < table.first.size(); ++position) {
        ValueRange sum;
        for (int tap = 0; tap < table.taps; ++tap) {
            sum = sum + table.weights[position * table.taps + tap] * samples;
        }
        all = hull(all, sum);
    }
    return loosen(all);
}

ValueRange sample_range(const Conversion& conversion, int component) {
    const ComponentSource& source = conversion.components[component];
    const float codes = std::ldexp(1.0F, conversion.palette ? 8 : source.layout.depth);
    const ValueRange read = conversion.float_limit > 0
                                ? ValueRange{-conversion.float_limit, conversion.float_limit}
                                : ValueRange{-source.offset, codes - 1 - source.offset};
    const Resampling& grid = conversion.grids[source.grid];
    return resample(grid.horizontal, resample(grid.vertical, read));
}

Box signal_range(const Conversion& conversion) {
    const ColorFactors& factors = conversion.factors;
    const ValueRange first = factors.scale[0] * sample_range(conversion, 0);
    const ValueRange second = sample_range(conversion, 1);
    const ValueRange third = sample_range(conversion, 2);
    Box box = {first, first, first};
    if (conversion.flags.model == model_rgb) {
        box = {first, factors.scale[1] * second, factors.scale[2] * third};
    } else if (conversion.flags.model == model_yuv) {
        box = {first + factors.cr_to_red * third,
               first + factors.cb_to_green * second + factors.cr_to_green * third,
               first + factors.cb_to_blue * second};
    }
    if (conversion.flags.alpha != alpha_none) {
        // The blend is linear in opacity, so its extremes lie at opacity's.
        const ValueRange opacity = factors.scale[3] * sample_range(conversion, 3);
        const auto blend = [&](float at, ValueRange color) {
            const float weight = conversion.flags.alpha == alpha_straight ? at : 1;
            return weight * color + (1 - at) * ValueRange{0, 1};
        };
        for (ValueRange& color : box) {
            color = hull(blend(opacity.low, color), blend(opacity.high, color));
        }
    }
    return box;
}

Box linear_range(const Conversion& conversion, Box box) {
    const int curve = conversion.flags.curve;
    // Every curve rises, but libjxl's sRGB fit only as far as this.
    const float summit = curve == curve_srgb ? 19.45F : INFINITY;
    const auto light = [&](float signal) {
        return scalar::apply_curve(curve, true, std::clamp(signal, -summit, summit));
    };
    for (ValueRange& color : box) {
        color = loosen({light(color.low), light(color.high)});
    }
    if (curve == curve_hlg) {
        const float peak = std::max(hull(box).high, -hull(box).low);
        const ValueRange gain = loosen({0, scalar::hlg_gain(peak)});
        box = {gain * box[0], gain * box[1], gain * box[2]};
    }
    if (conversion.flags.gamut) {
        const float* gamut = conversion.factors.gamut;
        box = {mix(gamut, box), mix(gamut + 3, box), mix(gamut + 6, box)};
    }
    return box;
}

ValueRange root(ValueRange cone) {
    return loosen({std::cbrt(std::max(cone.low, 0.0F)), std::cbrt(std::max(cone.high, 0.0F))});
}

/// The root is steepest at its low end, so a gap between two cones parts their roots most there.
ValueRange root_difference(const Box& linear, const Box& cones) {
    const float* l = scalar::cone_mix;
    const float* m = scalar::cone_mix + 3;
    const ValueRange gap = mix(std::array{l[0] - m[0], l[1] - m[1], l[2] - m[2]}.data(), linear);
    const auto widest = [](float lower_cone, float cone_gap) {
        const float low = std::max(lower_cone, 0.0F);
        const ValueRange roots = root({low, low + cone_gap});
        return roots.high - roots.low;
    };
    return {-widest(cones[0].low, -gap.low), widest(cones[1].low, gap.high)};
}

} // namespace

ValueRanges analyze_ranges(const Conversion& conversion) {
    const Box signal = signal_range(conversion);
    const Box linear = linear_range(conversion, signal);
    Box cones;
    for (int cone = 0; cone < 3; ++cone) {
        cones[cone] = loosen(mix(scalar::cone_mix + 3 * cone, linear)) + exactly(scalar::cone_bias);
    }
    const ValueRange mean = 0.5F * (root(cones[0]) + root(cones[1]));
    const ValueRange x =
        scalar::x_gain * root_difference(linear, cones) + exactly(scalar::x_offset);
    const ValueRange y = mean + exactly(scalar::y_offset - scalar::cone_bias_root);
    const ValueRange b = root(cones[2]) + -1.0F * mean + exactly(scalar::b_offset);
    return {hull(signal), hull(linear), hull(cones), {loosen(x), loosen(y), loosen(b)}};
}

} // namespace s2vk
