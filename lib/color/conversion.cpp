#include "color/conversion.hpp"

#include <cmath>

#include "base/error.hpp"
#include "color/area.hpp"
#include "color/format.hpp"
#include "color/gamut.hpp"
#include "color/resample_table.hpp"
#include "color/value_range.hpp"

namespace s2vk {
namespace {

// Float samples are held to about what PQ can show, far from where XYB's squares lose precision.
constexpr float linear_float_limit = 100;
constexpr float signal_float_limit = 4;

/// Across and down, by S2vkSiting.
constexpr std::array<std::array<double, 2>, 7> sitings = {
    {{0, 0.5}, {0, 0.5}, {0.5, 0.5}, {0, 0}, {0.5, 0}, {0, 1}, {0.5, 1}}};

void describe_components(Conversion& conversion) {
    const S2vkFormat& format = conversion.format;
    for (int index = 0; index < 4; ++index) {
        if (conversion.palette ? index == 3 && !format.has_alpha : !has_component(format, index)) {
            continue;
        }
        const S2vkComponent& layout = format.components[conversion.palette ? 0 : index];
        const Levels levels = levels_of(format, index);
        const bool subsampled = component_size(format, index) != component_size(format, 0);
        conversion.components[index] = {true, layout, word_bytes(layout), levels.offset,
                                        subsampled ? grid_chroma : grid_full};
        conversion.factors.scale[index] = 1 / levels.span;
    }
}

Resampling make_resampling(const S2vkFormat& format, Grid grid, Size reference,
                           const std::optional<S2vkArea>& part, S2vkChroma kernel) {
    const bool chroma = grid == grid_chroma;
    const auto [across, down] = sitings.at(format.siting);
    const Axis rows = {format.height, chroma ? format.log2_chroma_height : 0, down,
                       format.interlaced != 0};
    const Axis columns = {format.width, chroma ? format.log2_chroma_width : 0, across};
    const S2vkArea place = placement_of(format, reference);
    const S2vkArea area = part.value_or(place);
    const bool cut = part.has_value();
    return {
        component_size(format, chroma ? 1 : 0),
        make_resample_table(rows, {area.height, area.top - place.top, place.height, cut}, kernel),
        make_resample_table(columns, {area.width, area.left - place.left, place.width, cut},
                            kernel)};
}

void describe_matrix(const LumaWeights& weights, ColorFactors& factors) {
    const double green = 1 - weights.red - weights.blue;
    const double cr_to_red = 2 * (1 - weights.red) * factors.scale[2];
    const double cb_to_blue = 2 * (1 - weights.blue) * factors.scale[1];
    factors.cr_to_red = static_cast<float>(cr_to_red);
    factors.cb_to_green = static_cast<float>(-cb_to_blue * weights.blue / green);
    factors.cr_to_green = static_cast<float>(-cr_to_red * weights.red / green);
    factors.cb_to_blue = static_cast<float>(cb_to_blue);
}

void describe_gamut(const Primaries& primaries, const Primaries& target, ColorFactors& factors) {
    const Matrix3 gamut = rgb_to_rgb(primaries, target);
    const Vector3 luminance = rgb_to_xyz(primaries)[1];
    for (int row = 0; row < 3; ++row) {
        factors.luminance[row] = static_cast<float>(luminance[row]);
        for (int column = 0; column < 3; ++column) {
            factors.gamut[3 * row + column] = static_cast<float>(gamut[row][column]);
        }
    }
}

/// What a tag means, which settle() has made sure of.
template <class Meaning> Meaning known(const std::optional<Meaning>& meaning) {
    if (!meaning) {
        throw Error(S2VK_ERROR_INVALID, "a format's tags have not been settled");
    }
    return *meaning;
}

} // namespace

Conversion make_conversion(const S2vkFormat& format, Size reference, S2vkChroma kernel,
                           const std::optional<S2vkArea>& part) {
    Conversion conversion;
    conversion.format = format;
    conversion.output = size_of(part.value_or(placement_of(format, reference)));
    conversion.palette = format.model == S2VK_MODEL_PALETTE;
    describe_components(conversion);
    for (const Grid grid : {grid_full, grid_chroma}) {
        conversion.grids[grid] = make_resampling(format, grid, reference, part, kernel);
    }

    ColorFlags& flags = conversion.flags;
    flags.model = format.model == S2VK_MODEL_YUV    ? model_yuv
                  : format.model == S2VK_MODEL_GRAY ? model_gray
                                                    : model_rgb;
    flags.alpha = !format.has_alpha      ? alpha_none
                  : format.premultiplied ? alpha_premultiplied
                                         : alpha_straight;
    // A profile takes over from R'G'B'.
    flags.curve = format.profile ? curve_linear : known(curve_of(format.transfer));
    flags.gamut =
        !format.profile && flags.model != model_gray && format.primaries != primaries_bt709;
    if (format.is_float) {
        conversion.float_limit = flags.curve == curve_linear && !format.profile
                                     ? linear_float_limit
                                     : signal_float_limit;
    }
    if (flags.model == model_yuv) {
        describe_matrix(known(luma_weights_of(format.matrix)), conversion.factors);
    }
    describe_gamut(known(chromaticities_of(format.primaries)),
                   known(chromaticities_of(primaries_bt709)), conversion.factors);

    const ValueRanges ranges = analyze_ranges(conversion);
    flags.mirrored = ranges.signal.low < 0;
    flags.floored = ranges.cone.low <= 0;
    conversion.xyb_range = ranges.xyb;
    if (format.profile != nullptr) {
        flags.floored = 1;
        conversion.xyb_range.fill({-INFINITY, INFINITY});
    }
    return conversion;
}

} // namespace s2vk
