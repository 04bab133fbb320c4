#pragma once

#include <array>

#include "decode/input.hpp"

namespace s2vk {

/// What a stretch of a clip looks like to an encoder: its brightness, and the logarithms of its
/// grain, its fine detail, its coarse detail and its motion.
using Look = std::array<double, 5>;

struct Stretches {
    std::vector<Look> looks; ///< One for each whole stretch.
    AVRational frame_rate{}; ///< The mean.
    int64_t frame_bytes = 0;
};

/// Decodes the whole clip, in stretches of `length` frames.
Stretches survey_stretches(const Input& input, int length);

/// A stretch that stands for `weight` of them.
struct Representative {
    int64_t stretch = 0;
    int weight = 0;
};

/// Sorts the stretches into at most `count` kinds, and gives the most typical of each, in order.
std::vector<Representative> representatives(std::vector<Look> looks, size_t count);

} // namespace s2vk
