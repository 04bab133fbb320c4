// The kernels that blur a plane and sum its errors, a few rows at a time.
#pragma once

#include <span>

#include "metric/heat_map.hpp"
#include "metric/score.hpp"

namespace s2vk {

/// How far the blur reaches, and so how far results lag behind the rows that have come in.
inline constexpr int blur_radius = 4;
inline constexpr int step_rows = 16;
inline constexpr int window_rows = step_rows + 2 * blur_radius;

/// window_rows rows: a step's new rows, after the last of the step before. Rows above and below the
/// plane are zero, and so are the floats to its left and blur_radius floats to its right.
using Window = const float* const*;

/// One picture's part in a step.
struct StepInput {
    Window window;
    float* carry;          ///< recursion_carry_size floats that are zero before the first step.
    PlaneSums* sums;       ///< Added to.
    const ErrorMaps* maps; ///< Or null.
};

struct PlaneStep {
    const PlanePlan* plane;
    int top; ///< The first row of results: `window[blur_radius]`. It starts above the plane.
    std::span<const StepInput> pictures; ///< The reference first.
};

/// The recursion takes this many steps on each tile before it moves right, which saves fetching
/// its carry for each.
inline constexpr int steps_per_sweep = 2;

int recursion_carry_size(const PlanePlan& plane, bool reference);

/// Takes up to steps_per_sweep steps that follow each other.
void recursion_sweep(std::span<const PlaneStep> steps);

void fir_step(const PlaneStep& step);

} // namespace s2vk
