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
constexpr int turned_width = round_up(left_halo + tile_width + ahead, lanes);
/// Shuffles are cheapest within blocks of four lanes, so a square of lanes is turned in two
/// stages: the blocks, and the floats in each. Lane 4 * b + r then holds row blocks * r + b.
constexpr int blocks = lanes / 4;
static_assert(step_rows % lanes == 0 && step_rows >= delay && tile_granule % (2 * lanes) == 0);

/// What one blur of one tile keeps from step to step.
struct Carry {
    BlurState columns[tile_width / lanes];
    float delayed[delay][tile_width]; ///< The last rows that were blurred along their length.
};

/// A step's new rows around a tile, with a vector for each column.
struct TurnedInput {
    HWY_ALIGN_MAX float at[row_groups][turned_width][lanes];
};

/// Blurred along the rows, which leaves time for one stage of turning back. The blur down the
/// columns does the other, so neither needs a pass through memory.
struct HalfTurnedTile {
    HWY_ALIGN_MAX float at[tile_width / 4][step_rows][4];
};

using RowStates = std::array<BlurState, row_groups>;

using Blocks = std::array<Floats, blocks>;

/// The even (0) or the odd (1) blocks of `low`, and then those of `high`.
template <int parity> HWY_INLINE Floats alternate_blocks(Floats low, Floats high) {
    if constexpr (blocks == 2) {
        return parity == 0 ? hn::ConcatLowerLower(floats, high, low)
                           : hn::ConcatUpperUpper(floats, high, low);
    } else {
        const Words lane = hn::Iota(words, 0);
        const Words source = lane + (lane & hn::Set(words, ~3U)) + hn::Set(words, 4 * parity);
        return hn::TwoTablesLookupLanes(floats, low, high, hn::IndicesFromVec(floats, source));
    }
}

/// Block b of vector v becomes block v of vector b.
HWY_INLINE Blocks transpose_blocks(Blocks square) {
    for (int sorted = 1; sorted < blocks; sorted *= 2) {
        Blocks next;
        for (int pair = 0; pair < blocks / 2; ++pair) {
            next[pair] = alternate_blocks<0>(square[2 * pair], square[2 * pair + 1]);
            next[blocks / 2 + pair] = alternate_blocks<1>(square[2 * pair], square[2 * pair + 1]);
        }
        square = next;
    }
    return square;
}

template <class Address> HWY_INLINE Blocks load_transposed(const Address& address_of) {
    Blocks square;
    for (int vector = 0; vector < blocks; ++vector) {
        square[vector] = hn::LoadU(floats, address_of(vector));
    }
    return transpose_blocks(square);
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

HWY_INLINE void store_transposed(const Four& four, float* to) {
    const Four turned = transpose(four);
    turned.v0.store(to);
    turned.v1.store(to + lanes);
    turned.v2.store(to + 2 * lanes);
    turned.v3.store(to + 3 * lanes);
}

HWY_NOINLINE void turn(Window window, int left, int columns, TurnedInput& turned) {
    for (int group = 0; group < row_groups; ++group) {
        const Window rows = window + 2 * blur_radius + group * lanes;
        for (int column = 0; column < left_halo + columns + ahead; column += lanes) {
            const ptrdiff_t x = left - left_halo + column;
            Blocks quarters[4];
#pragma GCC unroll 4
            for (int quarter = 0; quarter < 4; ++quarter) {
                quarters[quarter] =
                    load_transposed([&](int row) { return rows[blocks * quarter + row] + x; });
            }
#pragma GCC unroll 4
            for (int block = 0; block < blocks; ++block) {
                store_transposed({quarters[0][block], quarters[1][block], quarters[2][block],
                                  quarters[3][block]},
                                 turned.at[group][column + 4 * block]);
            }
        }
    }
}

/// The quantity to blur along a group of rows: `first`, or its product with `second`.
template <bool product> struct Quantity {
    const float* first;
    const float* second;

    [[nodiscard]] HWY_INLINE real at(int x) const {
        const real own = real::load(first + x * lanes);
        return product ? own * real::load(second + x * lanes) : own;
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

/// Gathers the blocks of a HalfTurnedTile's row from `first` on.
template <class Tag> HWY_INLINE auto load_row(Tag tag, const float* first) {
    if constexpr (hn::MaxLanes(tag) == 4) {
        return hn::Load(tag, first);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_row(half, first + hn::MaxLanes(half) * step_rows),
                           load_row(half, first));
    }
}

HWY_NOINLINE void blur_columns(const HalfTurnedTile& input, int columns, Carry& carry,
                               Tile& output) {
    constexpr int undelayed = step_rows - delay;
    // Two vectors at once, as each step waits for the one before.
    for (int vector = 0; vector * lanes < columns; vector += 2) {
        BlurState states[2] = {carry.columns[vector], carry.columns[vector + 1]};
        Floats first_rows[undelayed][2];
#pragma GCC unroll 16
        for (int row = 0; row < step_rows; ++row) {
#pragma GCC unroll 2
            for (int side = 0; side < 2; ++side) {
                const int x = (vector + side) * lanes;
                const real latest = load_row(floats, input.at[x / 4][row]);
                const real earlier = row < delay ? real::load(carry.delayed[row] + x)
                                                 : first_rows[row - delay][side];
                column_step(states[side], earlier + latest).store(output.at[row] + x);
                if (row < undelayed) {
                    first_rows[row][side] = latest.v[0];
                } else {
                    latest.store(carry.delayed[row - undelayed] + x);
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
        constexpr int shares = row_groups * tile_width / 4;
        constexpr int share = sizeof(Carry) / sizeof(float) / (steps_per_sweep * shares);
        const auto* next = reinterpret_cast<const float*>(&carry + blurs);
        for (int line = 0; line < share; line += floats_per_cache_line) {
            hwy::Prefetch(next + (part * shares + block) * share + line);
        }
        for (int row = blur_radius + block; with_rows && row < window_rows; row += shares) {
            prefetch_next_tile(window[row], left);
        }
    }

    template <bool product>
    HWY_NOINLINE void blur_rows(const TurnedInput& first, const TurnedInput& second,
                                RowStates& states, const Carry& carry,
                                HalfTurnedTile& output) const {
        const TileBlur tile = *this; // Stores of vectors could alias the members.
        const int blocks_end = std::min(width - 7 - left, tile_width);
        for (int group = 0; group < row_groups; ++group) {
            const Quantity<product> in = {*first.at[group] + left_halo * lanes,
                                          *second.at[group] + left_halo * lanes};
            float* to = output.at[0][group * lanes];
            BlurState state = left == 0 ? resting_blur() : states[group];
            int x = 0;
            if (left == 0) {
                four_row_steps(state, {in.at(0), in.at(1), in.at(2), in.at(3)});
                for (; x < 8; x += 4) {
                    store_transposed(four_row_steps(state, in.drives(x)), to + x * step_rows);
                }
            }
            for (; x < blocks_end; x += 4) {
                tile.look_ahead(carry, !product, (group * tile_width + x) / 4);
                store_transposed(row_block(state, in.drives(x)), to + x * step_rows);
            }
            for (; x < columns; x += 4) {
                store_transposed(four_row_steps(state, in.drives(x)), to + x * step_rows);
            }
            states[group] = state;
        }
    }

    template <bool product>
    void blur(const TurnedInput& first, const TurnedInput& second, RowStates& states, Carry& carry,
              Tile& output) const {
        HalfTurnedTile along_rows;
        blur_rows<product>(first, second, states, carry, along_rows);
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
