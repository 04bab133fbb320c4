// The shared colour arithmetic on whole rows, which are padded as FloatRows pads them.
#pragma once

#include <array>

#include "color/conversion.hpp"

namespace s2vk {

using ChannelRows = std::array<float*, channel_count>;

/// `samples` has a readable row for each component, used or not.
void linearize_row(const Conversion& conversion, const std::array<const float*, 4>& samples,
                   float background, const ChannelRows& linear);

/// Makes `width` pixels of one channel of the next scale.
void halve_rows(const float* top, const float* bottom, int width, float* output);

/// Leaves out the channels of `xyb` that are null.
void xyb_row(bool fast, bool floored, const ChannelRows& linear, int width, const ChannelRows& xyb);

} // namespace s2vk
