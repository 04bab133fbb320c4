#pragma once

#include "color/conversion.hpp"

namespace s2vk {

/// Bounds on all that a conversion can give, from any codes on any background from 0 to 1.
struct ValueRanges {
    Interval signal; ///< What the curve meets.
    Interval linear;
    Interval cone; ///< What the cube root meets, were it not floored.
    std::array<Interval, channel_count> xyb;
};

/// Reads neither `mirrored`, `floored` nor `xyb_range`, which follow from the result.
ValueRanges analyze_ranges(const Conversion& conversion);

} // namespace s2vk
