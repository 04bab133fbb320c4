#pragma once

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

} // namespace s2vk
