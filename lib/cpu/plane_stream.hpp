#pragma once

#include "color/float_rows.hpp"
#include "cpu/plane_step.hpp"

namespace s2vk {

/// What is kept of one plane of one picture while it streams past: the last rows of its XYB, and
/// the state of its blurs.
class PlaneStream {
public:
    void start(const PlanePlan& plane, bool reference);

    /// Where row `y` is to be written.
    float* row(int y) { return ring_.row(y % window_rows) + lead; }

    /// The window that ends before row `end`. Its rows inside the plane must have been written.
    Window window(int end);

    float* carry() { return carry_.row(0); }

private:
    /// Aligns the FIR's loads, which start this far left of a tile.
    static constexpr int lead = blur_radius;

    Size size_;
    FloatRows ring_;
    FloatRows zeros_;
    FloatRows carry_;
};

} // namespace s2vk
