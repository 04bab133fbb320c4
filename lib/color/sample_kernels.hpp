// Kernels that read and resample rows of one component. Rows are padded as FloatRows pads them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "color/conversion.hpp"

namespace s2vk {

/// One component of one picture.
struct SampleSource {
    const uint8_t* first; ///< The first sample's word.
    ptrdiff_t stride;
    ptrdiff_t upcoming; ///< Bytes from a row to the one that will be read next.
    int width;
    S2vkComponent layout;
    float offset;
    float float_limit;       ///< As in Conversion.
    const uint32_t* palette; ///< Or null.
    int palette_shift;
};

SampleSource locate_samples(const S2vkFormat& format, const S2vkPicture& picture, int component,
                            float offset, float float_limit);

/// Touches no byte of the picture beyond the row's last word.
void read_samples(const SampleSource& source, int row, float* samples);

/// Up to four taps of a vertical resampling.
struct RowTaps {
    static constexpr int most = 4;

    std::array<const float*, most> rows;
    std::array<float, most> weights;
    int count = 0;
};

/// Starts the sum in `sum`, or with `resume` carries it on.
void mix_rows(const RowTaps& taps, bool resume, int width, float* sum);

/// A horizontal ResampleTable, laid out for vectors.
struct ColumnTaps {
    void assign(const ResampleTable& table, int output_width, int source_width);

    int taps = 0;
    int width = 0;
    int left = 0;  ///< Source samples needed before the first,
    int right = 0; ///< and after the last.
    /// Four taps that repeat at every second output, one sample further on.
    bool doubling = false;
    std::vector<int32_t> first;
    std::vector<float> weights; ///< Tap by tap, each as long as `first`.
};

/// `source` has its edge samples repeated `taps.left` and `taps.right` times.
void mix_columns(const ColumnTaps& taps, const float* source, float* output);

} // namespace s2vk
