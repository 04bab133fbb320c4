#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "metric/score.hpp"

namespace s2vk {

/// A view of one plane's per-pixel errors, row by row. A map that the plan does not need is
/// neither read nor written.
struct ErrorMaps {
    float* structure = nullptr;
    float* edge_ratio = nullptr;
    ptrdiff_t stride = 0; ///< In floats; at least the plane's width.
};

/// Draws where the points are lost, as 8-bit sRGB at the plan's size. `maps` and `sums` have an
/// entry for each of the plan's planes.
void draw_heat_map(const Plan& plan, std::span<const ErrorMaps> maps,
                   std::span<const PlaneSums> sums, uint8_t* rgb, ptrdiff_t stride);

/// The fixed scale: the level, from 0 to 1, that a picture would show if it were evenly as bad as
/// `score`. Levels are proportional to the points lost.
double heat_map_level(double score);

/// From black through purple and orange to pale yellow, rising evenly in lightness.
std::array<uint8_t, 3> heat_map_color(double level);

} // namespace s2vk
