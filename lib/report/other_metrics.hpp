#pragma once

#include <array>
#include <cmath>

namespace s2vk {

/// One of FFmpeg's metrics, which the command can add to a row.
struct OtherMetric {
    const char* key;      ///< Also the name of its filter.
    const char* metadata; ///< Where that filter leaves a frame's value.
    /// FFmpeg averages the errors, not the decibels: these are the decibels of a tenfold error.
    /// Zero where it averages the values.
    double decade;
};

inline constexpr std::array<OtherMetric, 3> other_metrics{{{"psnr", "lavfi.psnr.psnr_avg", 10},
                                                           {"ssim", "lavfi.ssim.All", 0},
                                                           {"xpsnr", "lavfi.xpsnr.xpsnr.y", 20}}};

/// A pair's values, in that order. NaN where one was not asked for.
struct OtherValues : std::array<double, other_metrics.size()> {
    OtherValues() { fill(NAN); }
};

} // namespace s2vk
