#pragma once

#include <vector>

#include "color/float_rows.hpp"
#include "color/sample_kernels.hpp"

namespace s2vk {

/// Gives one component's samples at the output's size, a row at a time.
class ComponentReader {
public:
    /// `conversion` and the picture's planes must outlast the reading.
    void start(const Conversion& conversion, const S2vkPicture& picture, int component);

    /// The row is valid until the next call. Rows are cheapest in rising order.
    const float* row(int y);

private:
    float* cached_row(int y);
    float* resampled_vertically(int y);

    SampleSource source_{};
    const Resampling* grid_ = nullptr;
    ColumnTaps columns_;

    /// Recent source rows, by row number modulo their count, and then the vertical sum.
    FloatRows rows_;
    std::vector<int> cached_;
    int lead_ = 0; ///< Room before each of these rows for repeats of its first sample.
    FloatRows output_;
};

} // namespace s2vk
