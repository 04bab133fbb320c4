#pragma once

#include <functional>

#include "engine/pace.hpp"

namespace s2vk {

/// Scores that many submissions on one back end, and tells how long it took.
using Lap = std::function<Seconds(int submissions)>;

struct Race {
    Lap device;
    Lap cpu;
    size_t pixels_per_submission;
    int threads;         ///< Those of the CPU's that can run at once.
    double handicap = 1; ///< Multiplies the device's times.
};

/// A fast device wins within milliseconds, and a slow one loses after a quarter of a second.
bool device_wins(const Race& race);

} // namespace s2vk
