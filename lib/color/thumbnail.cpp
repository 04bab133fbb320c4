#include "color/thumbnail.hpp"

#include <algorithm>

#include "color/float_rows.hpp"
#include "color/format.hpp"
#include "color/sample_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/thumbnail.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "color/real-inl.hpp"

namespace s2vk::HWY_NAMESPACE {
namespace {

/// Each cell's mean. `weights` has `taps` for each, from its first column on.
void average_cells(const float* row, int width, const float* weights, int taps, float* cells) {
    for (int cell = 0; cell < S2VK_THUMBNAIL_WIDTH; ++cell) {
        const float* samples = row + cell * width / S2VK_THUMBNAIL_WIDTH;
        Floats sum = hn::Zero(floats);
        for (int tap = 0; tap < taps; tap += lanes) {
            sum = hn::MulAdd(hn::LoadU(floats, weights + cell * taps + tap),
                             hn::LoadU(floats, samples + tap), sum);
        }
        cells[cell] = hn::ReduceSum(floats, sum);
    }
}

int vector_lanes() {
    return lanes;
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(average_cells);
HWY_EXPORT(vector_lanes);

namespace {

constexpr int rows_per_cell = 2;
constexpr int sampled_rows = rows_per_cell * S2VK_THUMBNAIL_HEIGHT;

int sampled_row(const S2vkFormat& format, int index) {
    return (2 * index + 1) * format.height / (2 * sampled_rows);
}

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
    std::vector<float> weights;
    weights.reserve(static_cast<size_t>(cells) * taps);
    for (int start = 0; start < cells * width; start += width) {
        for (int column = start / cells; column < start / cells + taps; ++column) {
            const int overlap =
                std::min((column + 1) * cells, start + width) - std::max(column * cells, start);
            weights.push_back(static_cast<float>(std::max(overlap, 0)) / static_cast<float>(width));
        }
    }
    return weights;
}

} // namespace

std::vector<int> thumbnail_rows(const S2vkFormat& format) {
    std::vector<int> rows;
    for (int index = 0; index < sampled_rows; ++index) {
        if (const int row = sampled_row(format, index); rows.empty() || rows.back() != row) {
            rows.push_back(row);
        }
    }
    return rows;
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
    const int taps = round_up(divide_up(format.width, S2VK_THUMBNAIL_WIDTH) + 1,
                              HWY_DYNAMIC_DISPATCH(vector_lanes)());
    const std::vector<float> weights = cell_weights(format.width, taps);
    const std::vector<float> shares = brightness_shares(format);
    FloatRows rows;
    rows.reshape(format.width + taps, rows_per_cell + 1);
    float* sum = rows.row(rows_per_cell);

    for (int cell_row = 0; cell_row < S2VK_THUMBNAIL_HEIGHT; ++cell_row) {
        for (int index = 0; index < std::ssize(shares); ++index) {
            const Levels levels = levels_of(format, index);
            SampleSource source =
                locate_samples(format, picture, index, levels.offset, format.is_float ? 1 : 0);
            RowTaps mix;
            for (; mix.count < rows_per_cell; ++mix.count) {
                const int sampled = cell_row * rows_per_cell + mix.count;
                const int row = sampled_row(format, sampled);
                source.upcoming = (sampled_row(format, sampled + 1) - row) * source.stride;
                read_samples(source, row, rows.row(mix.count));
                mix.rows[mix.count] = rows.row(mix.count);
                mix.weights[mix.count] = shares[index] / (levels.span * rows_per_cell);
            }
            mix_rows(mix, index > 0, format.width, sum);
        }
        HWY_DYNAMIC_DISPATCH(average_cells)
        (sum, format.width, weights.data(), taps, thumbnail.luma[cell_row]);
    }
}

} // namespace s2vk
#endif
