#include "color/thumbnail.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "color/float_rows.hpp"
#include "color/format.hpp"
#include "color/sample_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/thumbnail.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace s2vk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Wider vectors would mostly read past a cell.
constexpr hn::CappedTag<float, 8> cell_tag;
using CellSums = hn::Vec<decltype(cell_tag)>;

template <class Tag> HWY_INLINE auto fold_to_four(Tag /*tag*/, hn::Vec<Tag> sums) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return sums;
    } else {
        const hn::Half<Tag> half;
        return hn::LowerHalf(half, sums) + hn::UpperHalf(half, sums);
    }
}

/// In each block of four lanes: a0 + a2, b0 + b2, a1 + a3, b1 + b3.
HWY_INLINE CellSums add_across(CellSums a, CellSums b) {
    return hn::InterleaveLower(cell_tag, a, b) + hn::InterleaveUpper(cell_tag, a, b);
}

/// Each cell's mean. `weights` has `taps`, a multiple of 8, for each, from its first column on.
void average_cells(const float* row, unsigned width, const float* weights, size_t taps,
                   float* cells) {
    for (size_t first = 0; first < S2VK_THUMBNAIL_WIDTH; first += 4) {
        const CellSums zero = hn::Zero(cell_tag); // on NEON, {} leaves a vector unset
        CellSums sums[4] = {zero, zero, zero, zero};
        for (size_t tap = 0; tap < taps; tap += hn::MaxLanes(cell_tag)) {
            for (size_t index = 0; index < 4; ++index) {
                const size_t cell = first + index;
                const float* samples = row + cell * width / S2VK_THUMBNAIL_WIDTH;
                sums[index] = hn::MulAdd(hn::LoadU(cell_tag, weights + cell * taps + tap),
                                         hn::LoadU(cell_tag, samples + tap), sums[index]);
            }
        }
        const CellSums four =
            add_across(add_across(sums[0], sums[2]), add_across(sums[1], sums[3]));
        hn::StoreU(fold_to_four(cell_tag, four), hn::Full128<float>(), cells + first);
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(average_cells);

namespace {

constexpr int rows_per_cell = thumbnail_row_count / S2VK_THUMBNAIL_HEIGHT;

/// Each component's share of brightness; BT.601's, as FFmpeg turns RGB into YUV.
std::vector<float> brightness_shares(const S2vkFormat& format) {
    if (format.model == S2VK_MODEL_YUV || format.model == S2VK_MODEL_GRAY) {
        return {1};
    }
    return {0.299F, 0.587F, 0.114F};
}

/// How much of each cell each column covers, so that pictures of different sizes compare.
std::vector<float> cell_weights(int width, int taps) {
    constexpr int cells = S2VK_THUMBNAIL_WIDTH;
    const float share = 1 / static_cast<float>(width);
    std::vector<float> weights(static_cast<size_t>(cells) * taps);
    // In these units a column is `cells` long and a cell `width`.
    for (int cell = 0; cell < cells; ++cell) {
        int covered = 0;
        for (int tap = 0, reach = cells - cell * width % cells; covered < width; ++tap) {
            const int end = std::min(reach + tap * cells, width);
            weights[cell * taps + tap] = static_cast<float>(end - covered) * share;
            covered = end;
        }
    }
    return weights;
}

} // namespace

int thumbnail_row(const S2vkFormat& format, int index) {
    return (2 * index + 1) * format.height / (2 * thumbnail_row_count);
}

bool has_thumbnail_plane(const S2vkFormat& format, int plane) {
    for (int index = 0; index < std::ssize(brightness_shares(format)); ++index) {
        if (has_component(format, index) && format.components[index].plane == plane) {
            return true;
        }
    }
    return false;
}

void make_thumbnail(const S2vkFormat& format, const S2vkPicture& picture,
                    S2vkThumbnail& thumbnail) {
    const int taps = round_up(divide_up(format.width, S2VK_THUMBNAIL_WIDTH) + 1, 8);
    const std::vector<float> weights = cell_weights(format.width, taps);
    FloatRows rows;
    rows.reshape(format.width + taps, rows_per_cell + 1);
    float* sum = rows.row(rows_per_cell);

    std::vector<std::pair<SampleSource, RowTaps>> components;
    for (const float share : brightness_shares(format)) {
        const int index = static_cast<int>(components.size());
        const Levels levels = levels_of(format, index);
        RowTaps mix;
        for (; mix.count < rows_per_cell; ++mix.count) {
            mix.rows[mix.count] = rows.row(mix.count);
            mix.weights[mix.count] = share / (levels.span * rows_per_cell);
        }
        components.emplace_back(
            locate_samples(format, picture, index, levels.offset, format.is_float ? 1 : 0), mix);
    }

    for (int cell_row = 0; cell_row < S2VK_THUMBNAIL_HEIGHT; ++cell_row) {
        bool resume = false;
        for (auto& [source, mix] : components) {
            for (int part = 0; part < rows_per_cell; ++part) {
                const int sampled = cell_row * rows_per_cell + part;
                const int row = thumbnail_row(format, sampled);
                source.upcoming = (thumbnail_row(format, sampled + 1) - row) * source.stride;
                read_samples(source, row, rows.row(part));
            }
            mix_rows(mix, std::exchange(resume, true), format.width, sum);
        }
        HWY_DYNAMIC_DISPATCH(average_cells)
        (sum, format.width, weights.data(), taps, thumbnail.luma[cell_row]);
    }
}

} // namespace s2vk
#endif
