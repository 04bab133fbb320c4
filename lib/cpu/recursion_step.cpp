// libjxl's blur, tile by tile so that no blurred sample leaves the first-level cache. Along the
// rows each lane is a row; down the columns each lane is a column.
#include "cpu/plane_step.hpp"

#include <algorithm>

#include "color/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/recursion_step.cpp"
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

constexpr int tile_width = 32;
constexpr int row_groups = step_rows / lanes;
/// The recursion's input at i is the sum of the samples at i - behind and i + ahead.
constexpr int behind = 6;
constexpr int ahead = blur_radius;
constexpr int delay = behind + ahead;
constexpr int left_halo = 8;
constexpr int turned_width = left_halo + tile_width + ahead;
static_assert(step_rows % lanes == 0 && step_rows >= delay && row_granule % tile_width == 0);

/// What one blur of one tile keeps from step to step.
struct Carry {
    BlurState columns[tile_width / lanes];
    float delayed[delay][tile_width]; ///< The last rows that were blurred along their length.
};

/// A step's new rows, with a vector for each column.
struct Turned {
    real at[row_groups][turned_width];
};

struct Blurred {
    HWY_ALIGN_MAX float at[step_rows][tile_width];
};

using RowStates = std::array<BlurState, row_groups>;

/// Four floats from every fourth row.
template <class Tag> HWY_INLINE auto load_blocks(Tag tag, const float* const* rows, int x) {
    if constexpr (hn::MaxLanes(tag) == 4) {
        return hn::LoadU(tag, rows[0] + x);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, rows + hn::MaxLanes(half), x),
                           load_blocks(half, rows, x));
    }
}

template <class Tag> HWY_INLINE void store_blocks(Tag tag, hn::Vec<Tag> blocks, float* to) {
    if constexpr (hn::MaxLanes(tag) == 4) {
        hn::Store(blocks, tag, to);
    } else {
        const hn::Half<Tag> half;
        store_blocks(half, hn::LowerHalf(half, blocks), to);
        store_blocks(half, hn::UpperHalf(half, blocks), to + hn::MaxLanes(half) * tile_width);
    }
}

/// Transposes each square of four lanes by four vectors.
HWY_INLINE Four transpose(const Four& four) {
    const hn::Repartition<double, FloatTag> pairs;
    const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(floats, four.v0.v[0], four.v1.v[0]));
    const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(floats, four.v2.v[0], four.v3.v[0]));
    const auto up01 = hn::BitCast(pairs, hn::InterleaveUpper(floats, four.v0.v[0], four.v1.v[0]));
    const auto up23 = hn::BitCast(pairs, hn::InterleaveUpper(floats, four.v2.v[0], four.v3.v[0]));
    return {hn::BitCast(floats, hn::InterleaveLower(pairs, low01, low23)),
            hn::BitCast(floats, hn::InterleaveUpper(pairs, low01, low23)),
            hn::BitCast(floats, hn::InterleaveLower(pairs, up01, up23)),
            hn::BitCast(floats, hn::InterleaveUpper(pairs, up01, up23))};
}

HWY_NOINLINE void turn(const Window& window, int left, Turned& turned) {
    for (int group = 0; group < row_groups; ++group) {
        std::array<const float*, lanes> rows;
        std::copy_n(&window[2 * blur_radius + group * lanes], lanes, rows.begin());
        for (int column = 0; column < turned_width; column += 4) {
            const int x = left - left_halo + column;
            const Four four =
                transpose({load_blocks(floats, &rows[0], x), load_blocks(floats, &rows[1], x),
                           load_blocks(floats, &rows[2], x), load_blocks(floats, &rows[3], x)});
            turned.at[group][column] = four.v0;
            turned.at[group][column + 1] = four.v1;
            turned.at[group][column + 2] = four.v2;
            turned.at[group][column + 3] = four.v3;
        }
    }
}

/// The quantity to blur along a group of rows: `first`, or its product with `second`.
template <bool product> struct Quantity {
    const real* first;
    const real* second;

    [[nodiscard]] HWY_INLINE real at(int x) const {
        return product ? first[x] * second[x] : first[x];
    }
    [[nodiscard]] HWY_INLINE real drive(int x) const { return at(x - behind) + at(x + ahead); }
    [[nodiscard]] HWY_INLINE Four drives(int x) const {
        return {drive(x), drive(x + 1), drive(x + 2), drive(x + 3)};
    }
};

HWY_INLINE void store_columns(const Four& columns, float* to) {
    const Four rows = transpose(columns);
    store_blocks(floats, rows.v0.v[0], to);
    store_blocks(floats, rows.v1.v[0], to + tile_width);
    store_blocks(floats, rows.v2.v[0], to + 2 * tile_width);
    store_blocks(floats, rows.v3.v[0], to + 3 * tile_width);
}

HWY_INLINE Four four_row_steps(BlurState& state, const Four& drive) {
    return {row_step(state, drive.v0), row_step(state, drive.v1), row_step(state, drive.v2),
            row_step(state, drive.v3)};
}

template <bool product>
HWY_NOINLINE void blur_rows(const Turned& first, const Turned& second, int left, int width,
                            RowStates& states, Blurred& output) {
    const int end = std::min(width - left, tile_width);
    const int blocks_end = std::min(width - 7 - left, tile_width);
    for (int group = 0; group < row_groups; ++group) {
        const Quantity<product> in = {first.at[group] + left_halo, second.at[group] + left_halo};
        float* to = output.at[group * lanes];
        BlurState state = left == 0 ? resting_blur() : states[group];
        int x = 0;
        if (left == 0) {
            four_row_steps(state, {in.at(0), in.at(1), in.at(2), in.at(3)});
            for (; x < 8; x += 4) {
                store_columns(four_row_steps(state, in.drives(x)), to + x);
            }
        }
        for (; x < blocks_end; x += 4) {
            store_columns(row_block(state, in.drives(x)), to + x);
        }
        for (; x < end; x += 4) {
            store_columns(four_row_steps(state, in.drives(x)), to + x);
        }
        states[group] = state;
    }
}

HWY_NOINLINE void blur_columns(const Blurred& input, Carry& carry, Blurred& output) {
    // Two vectors at once, as each step waits for the one before.
    for (int vector = 0; vector < tile_width / lanes; vector += 2) {
        BlurState states[2] = {carry.columns[vector], carry.columns[vector + 1]};
#pragma GCC unroll 32
        for (int row = 0; row < step_rows; ++row) {
            for (int side = 0; side < 2; ++side) {
                const int x = (vector + side) * lanes;
                const float* earlier = row < delay ? carry.delayed[row] : input.at[row - delay];
                const real latest = real::load(input.at[row] + x);
                column_step(states[side], real::load(earlier + x) + latest)
                    .store(output.at[row] + x);
                if (row >= step_rows - delay) {
                    latest.store(carry.delayed[row - (step_rows - delay)] + x);
                }
            }
        }
        carry.columns[vector] = states[0];
        carry.columns[vector + 1] = states[1];
    }
}

constexpr int blur_count(const PlanePlan& plane, bool reference) {
    return !plane.structure ? 1 : reference ? 2 : 3;
}

struct RecursionTile {
    Turned a;
    Turned b;
    Blurred along_rows{};
    std::array<Blurred, 2> of_a; ///< The blurs of a and a * a.
    std::array<Blurred, 3> of_b; ///< Those of b, b * b and a * b.

    /// Blurs one picture's quantities.
    void blur(const PlaneStep& step, const StepInput& input, int left, RowStates* states) {
        const bool reference = &input == &step.reference;
        Turned& own = reference ? a : b;
        turn(input.window, left, own);
        const int count = blur_count(step.plane, reference);
        Carry* carries = reinterpret_cast<Carry*>(input.carry) + left / tile_width * count;
        for (int index = 0; index < count; ++index) {
            (index == 0 ? blur_rows<false> : blur_rows<true>)(own, index == 2 ? a : own, left,
                                                              step.plane.size.width, states[index],
                                                              along_rows);
            blur_columns(along_rows, carries[index], reference ? of_a[index] : of_b[index]);
        }
    }

    [[nodiscard]] HWY_INLINE Means means(int row, int column) const {
        return {real::load(of_a[0].at[row] + column), real::load(of_b[0].at[row] + column)};
    }

    [[nodiscard]] HWY_INLINE real structure(int row, int column, const Means& means) const {
        return structure_error(means.a, means.b, real::load(of_a[1].at[row] + column),
                               real::load(of_b[1].at[row] + column),
                               real::load(of_b[2].at[row] + column));
    }
};

int recursion_carry_size(const PlanePlan& plane, bool reference) {
    return divide_up(plane.size.width, tile_width) * blur_count(plane, reference) *
           static_cast<int>(sizeof(Carry) / sizeof(float));
}

void recursion_step(const PlaneStep& step) {
    RecursionTile tile;
    RowStates states[1 + S2VK_MAX_DISTORTED][3];
    const int width = step.plane.size.width;
    for (int left = 0; left < width; left += tile_width) {
        tile.blur(step, step.reference, left, states[0]);
        for (size_t index = 0; index < step.distorted.size(); ++index) {
            tile.blur(step, step.distorted[index], left, states[1 + index]);
            tally(tile, step, step.distorted[index], left, std::min(width - left, tile_width));
        }
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(recursion_carry_size);
HWY_EXPORT(recursion_step);

int recursion_carry_size(const PlanePlan& plane, bool reference) {
    return HWY_DYNAMIC_DISPATCH(recursion_carry_size)(plane, reference);
}

void recursion_step(const PlaneStep& step) {
    HWY_DYNAMIC_DISPATCH(recursion_step)(step);
}

} // namespace s2vk
#endif
