#pragma once

#include <cstddef>
#include <span>

#include "color/xyb_reader.hpp"

namespace s2vk {

/// Rows of a band at scale 0; it has half as many at each further scale.
inline constexpr int band_rows = 32;

constexpr int band_count(const Plan& plan) {
    return divide_up(plan.size.height, band_rows);
}

/// Where one plane's rows of a band go.
struct BandRows {
    float* first;     ///< The band's first row, which is row `band * (band_rows >> scale)`.
    ptrdiff_t stride; ///< In floats. Nothing outside the plane's width and height is written.
};

/// Turns pictures into XYB planes. It holds only scratch memory, and serves one thread at a time.
class BandConverter {
public:
    /// `planes` has an entry for each of the plan's planes. Bands may come in any order.
    void convert(const Conversion& conversion, const Plan& plan, const S2vkPicture& picture,
                 float background, int band, std::span<const BandRows> planes);

private:
    XybReader reader_;
    FloatRows padded_; ///< A row for each plane.
};

} // namespace s2vk
