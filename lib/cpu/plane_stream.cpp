#include "cpu/plane_stream.hpp"

#include <algorithm>

namespace s2vk {

void PlaneStream::start(const PlanePlan& plane, bool reference) {
    size_ = plane.size;
    lead_ = plane.blur == Blur::fir ? blur_radius : 0;
    const int rows = steps_at_once(plane) * step_rows + 2 * blur_radius;
    windows_.resize(rows);
    ring_.reshape(size_.width, rows);
    for (int y = 0; y < rows; ++y) {
        std::fill_n(row(y) - FloatRows::margin, FloatRows::margin, 0.0F);
    }
    zeros_.reshape(size_.width, 1);
    const int carry_size =
        plane.blur == Blur::recursion ? recursion_carry_size(plane, reference) : 0;
    carry_.reshape(carry_size, 1);
    std::fill_n(carry(), carry_size, 0.0F);
}

Window PlaneStream::windows(int begin) {
    int y = begin - 2 * blur_radius;
    for (const float*& samples : windows_) {
        if (y >= 0 && y < size_.height) {
            // The conversion ran over the right edge.
            std::fill_n(row(y) + size_.width, blur_radius, 0.0F);
            samples = row(y);
        } else {
            samples = zeros_.row(0);
        }
        ++y;
    }
    return windows_.data();
}

} // namespace s2vk
