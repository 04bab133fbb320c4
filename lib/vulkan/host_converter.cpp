#include "vulkan/host_converter.hpp"

#include <algorithm>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

namespace s2vk::vulkan {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::FixedTag<float, group_columns> four_floats;

/// Some rows of a plane, as the CPU made them, and where the device wants them.
struct Piece {
    BandRows rows;
    const PlaneRecord& plane;
    uint first_row;
    uint end_row;
    std::byte* image;

    /// Visits runs of rows, 4 apart, whose fours lie side by side in the device's memory.
    template <class Stored, class Visit> void for_each_run(Visit visit) const {
        auto* fours = reinterpret_cast<Stored*>(image + size_t{plane.offset} * block_bytes);
        for (uint group = 0; group < divide_up(plane.width, group_columns); ++group) {
            for (uint y = first_row; y < std::min(first_row + 4, end_row); ++y) {
                visit(rows.first + (y - first_row) * rows.stride + group * group_columns,
                      fours + size_t{four_index(plane.groups_per_band, group, y)} * group_columns,
                      divide_up(end_row - y, 4));
            }
        }
    }
};

// Whole cache lines are streamed past the cache, which would otherwise read each one first.
template <bool streams> void store_wide(const Piece piece) {
    const ptrdiff_t step = 4 * piece.rows.stride;
    piece.for_each_run<float>([step](const float* from, float* to, uint count) {
        for (uint i = 0; i < count; ++i, from += step, to += group_columns) {
            if constexpr (streams) {
                hn::Stream(hn::LoadU(four_floats, from), four_floats, to);
            } else {
                hn::Store(hn::LoadU(four_floats, from), four_floats, to);
            }
        }
    });
}

void store_narrow(const Piece piece, float scale) {
    constexpr hn::FixedTag<uint32_t, group_columns> four_words;
    constexpr hn::FixedTag<uint16_t, 2 * group_columns> eight_codes;
    const ptrdiff_t step = 4 * piece.rows.stride;
    const auto codes = [=](const float* from) {
        return hn::BitCast(four_words,
                           hn::MulAdd(hn::LoadU(four_floats, from), hn::Set(four_floats, scale),
                                      hn::Set(four_floats, narrowing_bias)));
    };
    piece.for_each_run<uint16_t>([=](const float* from, uint16_t* to, uint count) {
        for (uint i = 0; i < count; i += 2, from += 2 * step, to += 2 * group_columns) {
            const auto second = i + 1 < count ? codes(from + step) : hn::Zero(four_words);
            hn::Stream(hn::OrderedTruncate2To(eight_codes, codes(from), second), eight_codes, to);
        }
    });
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
        const Piece piece{rows_[p], plane, first, std::min(first + rows, plane.height), image};
        if (layout_.planes[p].narrow) {
            store_narrow(piece, 1 / layout_.narrow_step);
        } else if (rows >= 16) {
            store_wide<true>(piece);
        } else {
            store_wide<false>(piece);
        }
    }
    hwy::FlushStream();
}

} // namespace s2vk::vulkan
