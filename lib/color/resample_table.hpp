#pragma once

#include "color/conversion.hpp"

namespace s2vk {

/// Where a component's samples lie along one axis of its picture.
struct Axis {
    int pixels;
    int log2_subsampling;
    /// From 0, on the first of the pixels that a sample covers, to 1, on the last.
    double siting;
    /// Even and odd samples belong to different fields, and are never mixed.
    bool interlaced = false;
};

/// The output's pixels along that axis.
struct OutputSpan {
    int pixels;
    int skipped; ///< Before the first, of `whole`.
    int whole;   ///< As many as the entire picture is scaled to.
    /// The window's edge samples repeat, as if the picture had been cut there.
    bool cut = false;
};

ResampleTable make_resample_table(const Axis& source, const OutputSpan& output, S2vkChroma kernel);

} // namespace s2vk
