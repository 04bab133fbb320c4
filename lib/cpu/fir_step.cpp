// The 9-tap blur, tile by tile: down the columns into the first-level cache, then along the rows
// straight into the error maps.
#include "cpu/plane_step.hpp"

#include <algorithm>

#include "color/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/fir_step.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "color/real-inl.hpp"

namespace s2vk::HWY_NAMESPACE {
namespace {

using real = Bundle<0>;

#include "arithmetic/blur.h"
#include "arithmetic/error_maps.h"
#include "cpu/tally-inl.hpp"

constexpr int tile_width = 96;

/// Blurred down the columns, from blur_radius left of the tile to as far right of it.
struct HalfBlurred {
    HWY_ALIGN_MAX float at[step_rows][round_up(tile_width + 2 * blur_radius, lanes)];
};

HWY_INLINE real itself(real a, real /*b*/) {
    return a;
}

template <real (*quantity)(real, real)>
HWY_NOINLINE void blur_columns(const Window& a, const Window& b, int left, int columns,
                               HalfBlurred& output) {
    for (int column = 0; column < columns + 2 * blur_radius; column += lanes) {
        const ptrdiff_t x = left - blur_radius + column;
        real v[window_rows];
#pragma GCC unroll 40
        for (int row = 0; row < window_rows; ++row) {
            v[row] = quantity(real::load(a[row] + x), real::load(b[row] + x));
            if (const int top = row - 2 * blur_radius; top >= 0) {
                fir(v[top], v[top + 1], v[top + 2], v[top + 3], v[top + 4], v[top + 5], v[top + 6],
                    v[top + 7], v[top + 8])
                    .store(output.at[top] + column);
            }
        }
    }
}

/// The floats `shift` further on, from two vectors that were loaded four floats apart.
template <int shift> HWY_INLINE real between(real low, real high) {
    return hn::CombineShiftRightBytes<shift * sizeof(float)>(floats, high.v[0], low.v[0]);
}

HWY_INLINE real blur_row(const HalfBlurred& input, int row, int column) {
    const float* from = input.at[row] + column;
    const real left = real::load(from);
    const real center = real::load(from + 4);
    const real right = real::load(from + 8);
    return fir(left, between<1>(left, center), between<2>(left, center), between<3>(left, center),
               center, between<1>(center, right), between<2>(center, right),
               between<3>(center, right), right);
}

struct FirTile {
    HalfBlurred a;
    HalfBlurred b;
    HalfBlurred squares;
    HalfBlurred difference;

    [[nodiscard]] HWY_INLINE Means means(int row, int column) const {
        return {blur_row(a, row, column), blur_row(b, row, column)};
    }

    [[nodiscard]] HWY_INLINE real structure(int row, int column, const Means& means) const {
        return fast_structure_error(means.a, means.b, blur_row(squares, row, column),
                                    blur_row(difference, row, column));
    }
};

void fir_step(const PlaneStep& step) {
    FirTile tile;
    const Window& a = step.reference.window;
    for (int left = 0; left < step.plane.size.width; left += tile_width) {
        const int columns = std::min(step.plane.size.width - left, tile_width);
        const int whole = round_up(columns, lanes);
        blur_columns<itself>(a, a, left, whole, tile.a);
        for (const StepInput& input : step.distorted) {
            const Window& b = input.window;
            blur_columns<itself>(b, b, left, whole, tile.b);
            if (step.plane.structure) {
                blur_columns<sum_of_squares>(a, b, left, whole, tile.squares);
                blur_columns<squared_difference>(a, b, left, whole, tile.difference);
            }
            tally(tile, step, input, left, columns);
        }
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(fir_step);

void fir_step(const PlaneStep& step) {
    HWY_DYNAMIC_DISPATCH(fir_step)(step);
}

} // namespace s2vk
#endif
