#pragma once

#include "color/conversion.hpp"

namespace s2vk {

/// Bounds on all that a conversion can give, from any codes on any background from 0 to 1.
struct ValueRanges {
    ValueRange signal; ///< What the curve meets.
    ValueRange linear;
    ValueRange cone; ///< What the cube root meets, were it not floored.
    std::array<ValueRange, channel_count> xyb;
};

/// Reads neither `mirrored`, `floored` nor `xyb_range`, which follow from the result.
ValueRanges analyze_ranges(const Conversion& conversion);

} // namespace s2vk
