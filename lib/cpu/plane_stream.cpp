#include "cpu/plane_stream.hpp"

#include <algorithm>

namespace s2vk {

void PlaneStream::start(const PlanePlan& plane, bool reference) {
    size_ = plane.size;
    ring_.reshape(size_.width, window_rows);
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
        float* samples = row(y);
        if (y >= end - step_rows) {
            std::fill(samples - FloatRows::margin, samples, 0.0F);
            std::fill(samples + size_.width,
                      samples + round_up(size_.width, row_granule) + FloatRows::margin, 0.0F);
        }
        rows[index] = samples;
    }
    return rows;
}

} // namespace s2vk
