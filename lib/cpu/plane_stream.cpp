#include "cpu/plane_stream.hpp"

#include <algorithm>

namespace s2vk {

void PlaneStream::start(const PlanePlan& plane, bool reference) {
    size_ = plane.size;
    ring_.reshape(size_.width, window_rows);
    for (int y = 0; y < window_rows; ++y) {
        std::fill_n(row(y) - FloatRows::margin, FloatRows::margin, 0.0F);
    }
    zeros_.reshape(size_.width, 1);
    const int carry_size =
        plane.blur == Blur::recursion ? recursion_carry_size(plane, reference) : 0;
    carry_.reshape(carry_size, 1);
    std::fill_n(carry(), carry_size, 0.0F);
}

Window PlaneStream::window(int end) {
    Window rows;
    for (int index = 0; index < window_rows; ++index) {
        const int y = end - window_rows + index;
        if (y < 0 || y >= size_.height) {
            rows[index] = zeros_.row(0);
            continue;
        }
        // The conversion ran over the right edge.
        std::fill_n(row(y) + size_.width, blur_radius, 0.0F);
        rows[index] = row(y);
    }
    return rows;
}

} // namespace s2vk
