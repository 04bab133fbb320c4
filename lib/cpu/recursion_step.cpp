// libjxl's blur. Along the rows each lane is a row; down the columns each lane is a column.
#include "cpu/plane_step.hpp"

#include <algorithm>

#include "color/simd_targets.hpp"
#include "cpu/tally.hpp"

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

constexpr int row_groups = step_rows / lanes;
/// The recursion's input at i is the sum of the samples at i - behind and i + ahead.
constexpr int behind = 6;
constexpr int ahead = blur_radius;
constexpr int delay = behind + ahead;
constexpr int left_halo = 8;
constexpr int turned_width = left_halo + tile_width + ahead;
static_assert(step_rows % lanes == 0 && step_rows >= delay && tile_granule % (2 * lanes) == 0);

/// What one blur of one tile keeps from step to step.
struct Carry {
    BlurState columns[tile_width / lanes];
    float delayed[delay][tile_width]; ///< The last rows that were blurred along their length.
};

/// A step's new rows around a tile, with a vector for each column.
struct TurnedInput {
    real at[row_groups][turned_width];
};

struct TurnedTile {
    HWY_ALIGN_MAX float at[tile_width][step_rows];
};

using RowStates = std::array<BlurState, row_groups>;

/// Four floats from every fourth line.
template <class Tag> HWY_INLINE auto load_blocks(Tag tag, const float* const* rows, int x) {
    if constexpr (hn::MaxLanes(tag) == 4) {
        return hn::LoadU(tag, rows[0] + x);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, rows + hn::MaxLanes(half), x),
                           load_blocks(half, rows, x));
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

/// Four floats from `x` on in each of the lines, with each line in a lane.
HWY_INLINE Four load_turned(const std::array<const float*, lanes>& lines, int x) {
    return transpose({load_blocks(floats, &lines[0], x), load_blocks(floats, &lines[1], x),
                      load_blocks(floats, &lines[2], x), load_blocks(floats, &lines[3], x)});
}

HWY_INLINE void store_four(const Four& four, float* to, int stride) {
    four.v0.store(to);
    four.v1.store(to + stride);
    four.v2.store(to + 2 * stride);
    four.v3.store(to + 3 * stride);
}

HWY_NOINLINE void turn(Window window, int left, int columns, TurnedInput& turned) {
    for (int group = 0; group < row_groups; ++group) {
        std::array<const float*, lanes> rows;
        std::copy_n(&window[2 * blur_radius + group * lanes], lanes, rows.begin());
        for (int column = 0; column < left_halo + columns + ahead; column += 4) {
            const Four four = load_turned(rows, left - left_halo + column);
            turned.at[group][column] = four.v0;
            turned.at[group][column + 1] = four.v1;
            turned.at[group][column + 2] = four.v2;
            turned.at[group][column + 3] = four.v3;
        }
    }
}

HWY_NOINLINE void turn_back(const TurnedTile& input, int columns, Tile& output) {
    for (int column = 0; column < columns; column += lanes) {
        std::array<const float*, lanes> lines;
        for (int lane = 0; lane < lanes; ++lane) {
            lines[lane] = input.at[column + lane];
        }
        for (int row = 0; row < step_rows; row += 4) {
            store_four(load_turned(lines, row), output.at[row] + column, tile_width);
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

HWY_INLINE Four four_row_steps(BlurState& state, const Four& drive) {
    return {row_step(state, drive.v0), row_step(state, drive.v1), row_step(state, drive.v2),
            row_step(state, drive.v3)};
}

HWY_NOINLINE void blur_columns(const Tile& input, int columns, Carry& carry, Tile& output) {
    // Two vectors at once, as each step waits for the one before.
    for (int vector = 0; vector * lanes < columns; vector += 2) {
        BlurState states[2] = {carry.columns[vector], carry.columns[vector + 1]};
#pragma GCC unroll 16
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

/// The blurs of one tile of one picture.
struct TileBlur {
    Window window;
    int left;
    int width;   ///< Of the plane.
    int columns; ///< Of the tile, padded.
    int blurs;   ///< Of this picture, which is how far apart a blur's carries lie.
    int part;    ///< Which step of the sweep this is.

    /// Prefetches one block's share of what the next tile needs. Spread so thinly, the wait hides
    /// behind the arithmetic.
    HWY_INLINE void look_ahead(const Carry& carry, bool with_rows, int block) const {
        constexpr int blocks = row_groups * tile_width / 4;
        constexpr int share = sizeof(Carry) / sizeof(float) / (steps_per_sweep * blocks);
        const auto* next = reinterpret_cast<const float*>(&carry + blurs);
        for (int line = 0; line < share; line += floats_per_cache_line) {
            hwy::Prefetch(next + (part * blocks + block) * share + line);
        }
        for (int row = blur_radius + block; with_rows && row < window_rows; row += blocks) {
            prefetch_next_tile(window[row], left);
        }
    }

    template <bool product>
    HWY_NOINLINE void blur_rows(const TurnedInput& first, const TurnedInput& second,
                                RowStates& states, const Carry& carry, TurnedTile& output) const {
        const TileBlur tile = *this; // Stores of vectors could alias the members.
        const int blocks_end = std::min(width - 7 - left, tile_width);
        for (int group = 0; group < row_groups; ++group) {
            const Quantity<product> in = {first.at[group] + left_halo,
                                          second.at[group] + left_halo};
            float* to = *output.at + group * lanes;
            BlurState state = left == 0 ? resting_blur() : states[group];
            int x = 0;
            if (left == 0) {
                four_row_steps(state, {in.at(0), in.at(1), in.at(2), in.at(3)});
                for (; x < 8; x += 4) {
                    store_four(four_row_steps(state, in.drives(x)), to + x * step_rows, step_rows);
                }
            }
            for (; x < blocks_end; x += 4) {
                tile.look_ahead(carry, !product, (group * tile_width + x) / 4);
                store_four(row_block(state, in.drives(x)), to + x * step_rows, step_rows);
            }
            for (; x < columns; x += 4) {
                store_four(four_row_steps(state, in.drives(x)), to + x * step_rows, step_rows);
            }
            states[group] = state;
        }
    }

    template <bool product>
    void blur(const TurnedInput& first, const TurnedInput& second, RowStates& states, Carry& carry,
              Tile& output) const {
        TurnedTile turned;
        blur_rows<product>(first, second, states, carry, turned);
        Tile along_rows;
        turn_back(turned, columns, along_rows);
        blur_columns(along_rows, columns, carry, output);
    }
};

constexpr int blur_count(const PlanePlan& plane, bool reference) {
    return !plane.structure ? 1 : reference ? 2 : 3;
}

int recursion_carry_size(const PlanePlan& plane, bool reference) {
    return divide_up(plane.size.width, tile_width) * blur_count(plane, reference) *
           static_cast<int>(sizeof(Carry) / sizeof(float));
}

/// Each picture's three blurs.
using StepStates = RowStates[1 + S2VK_MAX_DISTORTED][3];

void step_on_tile(const PlaneStep& step, int part, int left, StepStates& all_states) {
    const PlanePlan& plane = *step.plane;
    const int columns = round_up(std::min(plane.size.width - left, tile_width), tile_granule);
    TurnedInput a;
    TurnedInput b;
    Blurs blurs;
    for (size_t picture = 0; picture < step.pictures.size(); ++picture) {
        const StepInput& input = step.pictures[picture];
        const bool reference = picture == 0;
        const int count = blur_count(plane, reference);
        const TileBlur tile = {input.window, left, plane.size.width, columns, count, part};
        TurnedInput& own = reference ? a : b;
        RowStates* states = all_states[picture];
        Carry* carries = reinterpret_cast<Carry*>(input.carry) + left / tile_width * count;

        turn(input.window, left, columns, own);
        tile.blur<false>(own, own, states[0], carries[0], reference ? blurs.a : blurs.b);
        if (count > 1) {
            tile.blur<true>(own, own, states[1], carries[1], blurs.moments[reference ? 0 : 1]);
        }
        if (count > 2) {
            tile.blur<true>(a, b, states[2], carries[2], blurs.moments[2]);
        }
        if (!reference) {
            tally(step, input, left, blurs);
        }
    }
}

void recursion_sweep(std::span<const PlaneStep> steps) {
    StepStates states[steps_per_sweep];
    for (int left = 0; left < steps[0].plane->size.width; left += tile_width) {
        for (int index = 0; index < std::ssize(steps); ++index) {
            step_on_tile(steps[index], index, left, states[index]);
        }
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(recursion_carry_size);
HWY_EXPORT(recursion_sweep);

int recursion_carry_size(const PlanePlan& plane, bool reference) {
    return HWY_DYNAMIC_DISPATCH(recursion_carry_size)(plane, reference);
}

void recursion_sweep(std::span<const PlaneStep> steps) {
    HWY_DYNAMIC_DISPATCH(recursion_sweep)(steps);
}

} // namespace s2vk
#endif
