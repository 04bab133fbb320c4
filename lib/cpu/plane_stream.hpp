#pragma once

#include <vector>

#include "color/float_rows.hpp"
#include "cpu/plane_step.hpp"

namespace s2vk {

/// How many steps of a plane are taken at once.
constexpr int steps_at_once(const PlanePlan& plane) {
    return plane.blur == Blur::recursion ? steps_per_sweep : 1;
}

/// What is kept of one plane of one picture while it streams past: the last rows of its XYB, and
/// the state of its blurs.
class PlaneStream {
public:
    void start(const PlanePlan& plane, bool reference);

    /// Where row `y` is to be written.
    float* row(int y) { return ring_.row(y % static_cast<int>(windows_.size())) + lead_; }

    /// The window of the step whose new rows start at `begin`; those of the steps that are taken
    /// with it follow step_rows apart. Their rows inside the plane must have been written.
    Window windows(int begin);

    float* carry() { return carry_.row(0); }

private:
    Size size_;
    int lead_ = 0; ///< Aligns the FIR's loads, which start this far left of a tile.
    FloatRows ring_;
    FloatRows zeros_;
    FloatRows carry_;
    std::vector<const float*> windows_;
};

} // namespace s2vk
