#pragma once

#include <cstddef>

#include "base/integer.hpp"
#include "color/simd_targets.hpp"

#include <hwy/aligned_allocator.h>

namespace s2vk {

/// Aligned scratch rows. Kernels may run over the width, up to a multiple of row_granule, and over
/// `margin` more floats on either side. Memory is zero when new, and kept from shape to shape.
class FloatRows {
public:
    static constexpr int margin = 32;

    void reshape(int width, int rows) {
        // An odd number of cache lines in each row spreads a column over the cache's sets.
        stride_ = round_up(width, row_granule) + 2 * margin + 16;
        const size_t size = static_cast<size_t>(stride_) * rows;
        if (size > floats_.size()) {
            floats_.clear();
            floats_.resize(size);
        }
    }

    [[nodiscard]] float* row(int index) { return floats_.data() + index * stride_ + margin; }

private:
    hwy::AlignedVector<float> floats_;
    ptrdiff_t stride_ = 0;
};

} // namespace s2vk
