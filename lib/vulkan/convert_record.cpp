#include "vulkan/convert_record.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "workload/picture_layout.hpp"

namespace s2vk::vulkan {
namespace {

constexpr int block_side = 4;
constexpr uint words_per_block = block_bytes / sizeof(uint);
constexpr uint max_span = 128; // that of shrinking to an eighteenth

/// One axis of a grid, with an axis that is left alone as a single tap of weight 1.
struct Axis {
    const ResampleTable& table;
    int outputs;

    [[nodiscard]] int taps() const { return std::max(table.taps, 1); }

    /// Outputs past the end repeat the last.
    [[nodiscard]] int first(int output) const {
        const int inside = std::min(output, outputs - 1);
        return table.identity() ? inside : table.first[inside];
    }

    [[nodiscard]] float weight(int output, int tap) const {
        return table.identity() ? 1 : table.weights[std::min(output, outputs - 1) * taps() + tap];
    }

    /// The source samples with any weight in the block of outputs from `start`: [low, high).
    [[nodiscard]] std::pair<int, int> reach(int start) const {
        int low = first(start + block_side - 1) + taps();
        int high = first(start);
        for (int output = start; output < start + block_side; ++output) {
            for (int tap = 0; tap < taps(); ++tap) {
                if (weight(output, tap) != 0) {
                    low = std::min(low, first(output) + tap);
                    high = std::max(high, first(output) + tap + 1);
                }
            }
        }
        return {low, high};
    }

    [[nodiscard]] uint span() const {
        int widest = 1;
        for (int start = 0; start < outputs; start += block_side) {
            const auto [low, high] = reach(start);
            widest = std::max(widest, high - low);
        }
        return widest;
    }

    /// Appends the table for whole tiles, and gives its offset.
    uint append_to(std::vector<uint>& words, uint span) const {
        const auto offset = static_cast<uint>(words.size() / words_per_block);
        for (int start = 0; start < round_up(outputs, tile_side); start += block_side) {
            const int low = reach(start).first;
            words.insert(words.end(), words_per_block, static_cast<uint>(low));
            for (int source = low; source < low + static_cast<int>(span); ++source) {
                for (int output = start; output < start + block_side; ++output) {
                    const int tap = source - first(output);
                    words.push_back(
                        tap >= 0 && tap < taps() ? std::bit_cast<uint>(weight(output, tap)) : 0);
                }
            }
        }
        return offset;
    }
};

std::array<Axis, 2> axes_of(const Conversion& conversion, size_t grid) {
    return {Axis{conversion.grids[grid].horizontal, conversion.output.width},
            Axis{conversion.grids[grid].vertical, conversion.output.height}};
}

} // namespace

Spans spans_of(const Conversion& conversion) {
    Spans spans{};
    for (size_t grid = 0; grid < conversion.grids.size(); ++grid) {
        const auto [horizontal, vertical] = axes_of(conversion, grid);
        if (!horizontal.table.identity() || !vertical.table.identity()) {
            spans[2 * grid] = horizontal.span();
            spans[2 * grid + 1] = vertical.span();
        }
    }
    return spans;
}

bool device_can_convert(const Conversion& conversion) {
    return std::ranges::max(spans_of(conversion)) <= max_span;
}

std::vector<uint> make_convert_record(const Conversion& conversion, const Spans& spans,
                                      const Plan& plan, const ImageLayout& layout) {
    ConvertRecord record{};
    static_assert(sizeof record % block_bytes == 0);
    std::vector<uint> words(sizeof record / sizeof(uint));

    const PictureLayout picture(conversion.format);
    for (size_t p = 0; p < picture.planes.size(); ++p) {
        record.sources[p] = {to_blocks(picture.planes[p].offset),
                             static_cast<uint>(picture.planes[p].pitch / sizeof(uint))};
    }
    for (size_t grid = 0; grid < conversion.grids.size(); ++grid) {
        record.grids[grid].width = conversion.grids[grid].source.width;
        record.grids[grid].height = conversion.grids[grid].source.height;
        if (spans[2 * grid] > 0) {
            const auto [horizontal, vertical] = axes_of(conversion, grid);
            record.grids[grid].horizontal_table = horizontal.append_to(words, spans[2 * grid]);
            record.grids[grid].vertical_table = vertical.append_to(words, spans[2 * grid + 1]);
        }
    }
    for (int scale = 0; scale < max_scales; ++scale) {
        for (const Channel channel : {channel_x, channel_y, channel_b}) {
            const int index = plan.find(channel, scale);
            record.planes[scale * channel_count + channel] =
                index >= 0 ? layout.planes[index].record
                           : plane_record(size_at_scale(plan.size, scale));
        }
    }
    std::memcpy(words.data(), &record, sizeof record);
    return words;
}

} // namespace s2vk::vulkan
