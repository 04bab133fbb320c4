#include "cpu/tally.hpp"

#include <algorithm>

#include "color/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "color/real-inl.hpp"

namespace s2vk::HWY_NAMESPACE {
namespace {

using real = Bundle<0, 1>;
static_assert(tile_granule % real::size == 0);

#include "arithmetic/error_maps.h"

HWY_INLINE real load(const Tile& tile, int row, int column) {
    return real::load(tile.at[row] + column);
}

/// Zeroes the errors that lie right of the plane, and writes the others to `map` if there is one.
HWY_INLINE real trim(real errors, int inside, float* map) {
    for (Floats& vector : errors.v) {
        vector = hn::IfThenElseZero(hn::FirstN(floats, std::max(inside, 0)), vector);
        if (map && inside > 0) {
            hn::StoreN(vector, floats, map, inside);
            map += std::min(inside, lanes);
        }
        inside -= lanes;
    }
    return errors;
}

/// One tile of one distorted picture. `trimmed` allows it maps, and a ragged right edge.
template <bool trimmed> struct Tally {
    const PlaneStep& step;
    const StepInput& input;
    int left;
    const Blurs& blurs;

    /// Hands `take` the `error_at` each row and column of the tile that lies inside the plane.
    template <class ErrorAt, class Take>
    HWY_INLINE void visit(float* ErrorMaps::* map, const ErrorAt& error_at,
                          const Take& take) const {
        const int columns = std::min(step.plane->size.width - left, tile_width);
        const int end = std::min(step.plane->size.height - step.top, step_rows);
        for (int column = 0; column < columns; column += real::size) {
            for (int row = std::max(-step.top, 0); row < end; ++row) {
                real error = error_at(row, column);
                if constexpr (trimmed) {
                    float* to = input.maps ? input.maps->*map + left + column +
                                                 (step.top + row) * input.maps->stride
                                           : nullptr;
                    error = trim(error, columns - column, to);
                }
                take(error);
            }
        }
    }

    HWY_INLINE void add(MapKind map, const MapSum& sum) const {
        input.sums->first[map] += hn::ReduceSum(floats, sum.first.v[0] + sum.first.v[1]);
        input.sums->fourth[map] += hn::ReduceSum(floats, sum.fourth.v[0] + sum.fourth.v[1]);
    }

    template <Blur blur> void structure() const {
        MapSum sum = {0.0F, 0.0F};
        const auto error_at = [&](int row, int column) HWY_ATTR {
            const real a = load(blurs.a, row, column);
            const real b = load(blurs.b, row, column);
            const real first = load(blurs.moments[0], row, column);
            const real second = load(blurs.moments[1], row, column);
            return blur == Blur::fir
                       ? fast_structure_error(a, b, first, second)
                       : structure_error(a, b, first, second, load(blurs.moments[2], row, column));
        };
        visit(&ErrorMaps::structure, error_at,
              [&](real error) HWY_ATTR { accumulate(sum, error); });
        add(map_structure, sum);
    }

    template <bool with_artifact, bool with_detail_loss> void edges() const {
        MapSum artifact = {0.0F, 0.0F};
        MapSum detail_loss = artifact;
        const auto ratio_at = [&](int row, int column) HWY_ATTR {
            return edge_ratio(
                real::load(step.pictures[0].window[row + blur_radius] + left + column),
                real::load(input.window[row + blur_radius] + left + column),
                load(blurs.a, row, column), load(blurs.b, row, column));
        };
        visit(&ErrorMaps::edge_ratio, ratio_at,
              [&](real ratio) HWY_ATTR { accumulate_edges(artifact, detail_loss, ratio); });
        if constexpr (with_artifact) {
            add(map_artifact, artifact);
        }
        if constexpr (with_detail_loss) {
            add(map_detail_loss, detail_loss);
        }
    }

    void all() const {
        const PlanePlan& plane = *step.plane;
        if (plane.structure) {
            plane.blur == Blur::fir ? structure<Blur::fir>() : structure<Blur::recursion>();
        }
        if (plane.weights.has(map_artifact)) {
            plane.weights.has(map_detail_loss) ? edges<true, true>() : edges<true, false>();
        } else if (plane.edges) {
            edges<false, true>();
        }
    }
};

void tally(const PlaneStep& step, const StepInput& input, int left, const Blurs& blurs) {
    if (input.maps || left + tile_width > step.plane->size.width) {
        Tally<true>{step, input, left, blurs}.all();
    } else {
        Tally<false>{step, input, left, blurs}.all();
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(tally);

void tally(const PlaneStep& step, const StepInput& input, int left, const Blurs& blurs) {
    HWY_DYNAMIC_DISPATCH(tally)(step, input, left, blurs);
}

} // namespace s2vk
#endif
