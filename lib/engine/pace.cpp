#include "engine/pace.hpp"

#include <algorithm>
#include <cmath>

namespace s2vk {
namespace {

/// Fifteen to thirty times slower than one processor core.
constexpr Seconds slowest_per_pixel{0.4e-6};

/// A pass of the largest picture has about this many rows of workgroups.
constexpr double most_slices = 512;

} // namespace

Pace::Pace(size_t pixels_per_submission, Seconds limit)
    : per_submission_(slowest_per_pixel * pixels_per_submission), limit_(limit) {}

bool Pace::should_time(size_t batch_number, int submissions) const {
    constexpr int one_in = 16;
    return batch_number % one_in == 0 || per_submission_ * submissions * one_in > limit_;
}

int Pace::batch_size(int most) const {
    return per_submission_ * most <= limit_
               ? most
               : std::max(static_cast<int>(limit_ / per_submission_), 1);
}

int Pace::slices(int submissions) const {
    return static_cast<int>(
        std::clamp(std::ceil(per_submission_ * submissions / limit_), 1.0, most_slices));
}

} // namespace s2vk
