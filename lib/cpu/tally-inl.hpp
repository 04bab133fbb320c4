// Sums a tile's errors. Include this inside a target's namespace, after error_maps.h.

/// The rows of a step's results that lie inside the plane.
struct LiveRows {
    int begin;
    int end;
};

HWY_INLINE LiveRows live_rows(const PlaneStep& step) {
    return {std::max(-step.top, 0), std::min(step.plane.size.height - step.top, step_rows)};
}

struct Means {
    real a;
    real b;
};

/// `Tile` gives a vector's `means(row, column)` and its `structure(row, column, means)`.
/// `plain` promises that `columns` fills whole vectors and that no maps are wanted.
template <bool structure, bool edges, bool plain, class Tile>
HWY_NOINLINE void tally_maps(const Tile& tile, const PlaneStep& step, const StepInput& input,
                             int left, int columns) {
    std::array<MapSum, map_count> sums;
    sums.fill({0.0F, 0.0F});
    const auto [begin, end] = live_rows(step);
    for (int row = begin; row < end; ++row) {
        const float* a = step.reference.window[row + blur_radius] + left;
        const float* b = input.window[row + blur_radius] + left;
        for (int column = 0; column < columns; column += lanes) {
            const auto keep = [&](real error, float* ErrorMaps::* map) HWY_ATTR {
                if constexpr (!plain) {
                    const size_t inside = columns - column;
                    error.v[0] = hn::IfThenElseZero(hn::FirstN(floats, inside), error.v[0]);
                    if (input.maps) {
                        float* to = input.maps->*map + (step.top + row) * input.maps->stride;
                        hn::StoreN(error.v[0], floats, to + left + column, inside);
                    }
                }
                return error;
            };
            const Means means = tile.means(row, column);
            if constexpr (structure) {
                accumulate(sums[map_structure],
                           keep(tile.structure(row, column, means), &ErrorMaps::structure));
            }
            if constexpr (edges) {
                const real ratio =
                    edge_ratio(real::load(a + column), real::load(b + column), means.a, means.b);
                accumulate_edges(sums[map_artifact], sums[map_detail_loss],
                                 keep(ratio, &ErrorMaps::edge_ratio));
            }
        }
    }
    for (int map = structure ? 0 : 1; map < (edges ? map_count : 1); ++map) {
        input.sums->first[map] += hn::ReduceSum(floats, sums[map].first.v[0]);
        input.sums->fourth[map] += hn::ReduceSum(floats, sums[map].fourth.v[0]);
    }
}

template <bool plain, class Tile> auto tally_for(const PlanePlan& plane) {
    return !plane.edges       ? tally_maps<true, false, plain, Tile>
           : !plane.structure ? tally_maps<false, true, plain, Tile>
                              : tally_maps<true, true, plain, Tile>;
}

/// Adds the errors of the tile whose first column is the plane's column `left`.
template <class Tile>
void tally(const Tile& tile, const PlaneStep& step, const StepInput& input, int left, int columns) {
    const bool plain = columns % lanes == 0 && !input.maps;
    (plain ? tally_for<true, Tile>(step.plane)
           : tally_for<false, Tile>(step.plane))(tile, step, input, left, columns);
}
