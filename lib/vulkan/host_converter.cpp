#include "vulkan/host_converter.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace s2vk::vulkan {
namespace {

template <class Stored, class Encode>
void store_rows(const BandRows& rows, const PlaneRecord& plane, uint first_row, uint end_row,
                std::byte* image, Encode encode) {
    auto* fours = reinterpret_cast<std::array<Stored, group_columns>*>(
        image + size_t{plane.offset} * block_bytes);
    for (uint group = 0; group < divide_up(plane.width, group_columns); ++group) {
        const float* values = rows.first + group * group_columns;
        for (uint y = first_row; y < end_row; ++y, values += rows.stride) {
            fours[four_index(plane.groups_per_band, group, y)] = {
                encode(values[0]), encode(values[1]), encode(values[2]), encode(values[3])};
        }
    }
}

} // namespace

HostConverter::HostConverter(const Plan& plan, const ImageLayout& layout)
    : plan_(plan), layout_(layout) {
    for (const PlanePlan& plane : plan.planes) {
        // An odd number of cache lines, so that a column's rows do not evict each other.
        const ptrdiff_t stride = round_up(plane.size.width, 32) + 16;
        memory_.emplace_back(stride * (band_rows >> plane.scale));
        rows_.push_back({memory_.back().data(), stride});
    }
}

void HostConverter::convert(const Conversion& conversion, const S2vkPicture& picture,
                            float background, int band, std::byte* image) {
    converter_.convert(conversion, plan_, picture, background, band, rows_);
    for (size_t p = 0; p < rows_.size(); ++p) {
        const PlaneRecord& plane = layout_.planes[p].record;
        const uint rows = band_rows >> plan_.planes[p].scale;
        const uint first = band * rows;
        const uint end = std::min(first + rows, plane.height);
        if (layout_.planes[p].narrow) {
            const float scale = 1 / layout_.narrow_step;
            store_rows<uint16_t>(rows_[p], plane, first, end, image, [scale](float value) {
                return static_cast<uint16_t>(std::bit_cast<uint>(value * scale + narrowing_bias));
            });
        } else {
            store_rows<float>(rows_[p], plane, first, end, image, std::identity());
        }
    }
}

} // namespace s2vk::vulkan
