// The 9-tap blur, tile by tile in the first-level cache: down the columns, then along the rows.
#include "cpu/plane_step.hpp"

#include <algorithm>

#include "color/simd_targets.hpp"
#include "cpu/tally.hpp"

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

/// Blurred down the columns, from blur_radius left of the tile to as far right of it.
struct HalfBlurred {
    HWY_ALIGN_MAX float at[step_rows][round_up(tile_width + 2 * blur_radius, lanes)];
};

HWY_INLINE real itself(real a, real /*b*/) {
    return a;
}

template <real (*quantity)(real, real)>
HWY_NOINLINE void blur_columns(Window a, Window b, int left, int columns, HalfBlurred& output) {
    for (int column = 0; column < columns + 2 * blur_radius; column += lanes) {
        const ptrdiff_t x = left - blur_radius + column;
        real v[window_rows];
#pragma GCC unroll 32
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

/// Half of the neighbours come by shuffles and half by loads, as neither unit could feed it alone.
HWY_INLINE real blur_along(const float* from) {
    const real left = real::load(from);
    const real center = real::load(from + 4);
    return fir(left, between<1>(left, center), between<2>(left, center), between<3>(left, center),
               center, real::load(from + 5), real::load(from + 6), real::load(from + 7),
               real::load(from + 8));
}

template <real (*quantity)(real, real)>
HWY_NOINLINE void blur(Window a, Window b, int left, int columns, Tile& output) {
    HalfBlurred half;
    const int padded = round_up(columns, tile_granule);
    blur_columns<quantity>(a, b, left, padded, half);
    for (int row = 0; row < step_rows; ++row) {
        if constexpr (quantity == itself) {
            for (int ahead = row; ahead < window_rows; ahead += step_rows) {
                prefetch_next_tile(a[ahead], left);
            }
        }
        for (int column = 0; column < padded; column += lanes) {
            blur_along(half.at[row] + column).store(output.at[row] + column);
        }
    }
}

void fir_step(const PlaneStep& step) {
    Blurs blurs;
    Window a = step.pictures[0].window;
    for (int left = 0; left < step.plane->size.width; left += tile_width) {
        const int columns = std::min(step.plane->size.width - left, tile_width);
        blur<itself>(a, a, left, columns, blurs.a);
        for (const StepInput& input : step.pictures.subspan(1)) {
            Window b = input.window;
            blur<itself>(b, b, left, columns, blurs.b);
            if (step.plane->structure) {
                blur<sum_of_squares>(a, b, left, columns, blurs.moments[0]);
                blur<squared_difference>(a, b, left, columns, blurs.moments[1]);
            }
            tally(step, input, left, blurs);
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
