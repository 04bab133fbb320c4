#pragma once

#include "color/simd_targets.hpp"
#include "cpu/plane_step.hpp"

#include <hwy/cache_control.h>

namespace s2vk {

/// A step goes across the plane in tiles, so that its blurs stay in the first-level cache.
inline constexpr int tile_width = 64;
/// Columns of a tile are read up to a multiple of this.
inline constexpr int tile_granule = 32;
static_assert(row_granule % tile_width == 0);

struct Tile {
    alignas(64) float at[step_rows][tile_width];
};

struct Blurs {
    Tile a;
    Tile b;
    /// The further arguments of structure_error after the recursion, or of fast_structure_error
    /// after the FIR.
    Tile moments[3];
};

/// Adds the errors of the tile that starts at column `left` to the input's sums, and writes them
/// to its maps if it has any.
void tally(const PlaneStep& step, const StepInput& input, int left, const Blurs& blurs);

inline constexpr int floats_per_cache_line = 16;

/// A step reads more rows side by side than processors follow by themselves.
HWY_INLINE void prefetch_next_tile(const float* row, int left) {
    for (int x = floats_per_cache_line; x <= tile_width; x += floats_per_cache_line) {
        hwy::Prefetch(row + left + tile_width + x);
    }
}

} // namespace s2vk
