#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "arithmetic/parameters.h"
#include "metric/geometry.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk {

/// Resampling along one axis. Output position i is `weights[i * taps] * source[first[i]]`, and then
/// for each further tap k, `fused(weights[i * taps + k], source[first[i] + k], sum)`, with each
/// index clamped to the source. Taps of zero weight may be skipped.
struct ResampleTable {
    int taps = 0;               ///< 0 where the axis is left as it is.
    std::vector<int32_t> first; ///< Never decreases.
    std::vector<float> weights;

    [[nodiscard]] bool identity() const { return taps == 0; }
};

/// From a grid of samples to the output's: vertically first, then horizontally.
struct Resampling {
    Size source;
    ResampleTable vertical;
    ResampleTable horizontal;
};

enum Grid { grid_full, grid_chroma };

struct ComponentSource {
    bool used = false;
    S2vkComponent layout{}; ///< With a palette, that of the index.
    int word_bytes = 0;
    /// An integer sample is `float((word >> shift) & mask(depth)) - offset`.
    float offset = 0;
    Grid grid = grid_full;
};

struct ValueRange {
    float low = 0;
    float high = 0;
};

/// All that turns one input into linear RGB at the output's size. Every back end reads each used
/// component's samples, resamples them, and hands them to to_linear() of arithmetic/color.h.
/// A profile of the format is applied after that, and only on the host.
struct Conversion {
    S2vkFormat format{};
    Size output;

    std::array<ComponentSource, 4> components; ///< Y, Cb, Cr or R, G, B; then alpha.
    /// A component's code is `(entry >> palette_shifts[component]) & 255`, where the entry is that
    /// of plane 1 which the index names.
    bool palette = false;
    /// Above 0 for float samples: NaN reads as 0, and all else is clamped to this either side of 0.
    float float_limit = 0;
    std::array<Resampling, 2> grids; ///< By Grid.

    ColorFlags flags{};
    ColorFactors factors{};
    std::array<ValueRange, channel_count> xyb_range; ///< Holds every value at every scale.
};

inline constexpr std::array<int, 4> palette_shifts = {16, 8, 0, 24};

/// `format` must have come from settle(). The output is `part` of the reference, or else all that
/// the picture covers.
Conversion make_conversion(const S2vkFormat& format, Size reference, S2vkChroma kernel,
                           const std::optional<S2vkArea>& part = {});

} // namespace s2vk
