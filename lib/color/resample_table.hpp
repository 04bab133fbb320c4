#pragma once

#include "color/conversion.hpp"

namespace s2vk {

/// Where a component's samples lie along one axis of its picture.
struct Axis {
    int pixels;
    int log2_subsampling;
    /// From 0, on the first of the pixels that a sample covers, to 1, on the last.
    double siting;
};

ResampleTable make_resample_table(const Axis& source, int output_pixels, S2vkChroma kernel);

} // namespace s2vk
