#pragma once

#include <algorithm>
#include <cmath>
#include <format>
#include <span>

#include "metric/geometry.hpp"
#include "ssimulacra2_vk.h"

inline bool operator==(const S2vkArea& one, const S2vkArea& other) {
    return one.left == other.left && one.top == other.top && one.width == other.width &&
           one.height == other.height;
}

namespace s2vk {

inline Size size_of(const S2vkFormat& format) {
    return {format.width, format.height};
}

inline Size size_of(const S2vkArea& area) {
    return {area.width, area.height};
}

inline S2vkArea whole_area(Size size) {
    return {0, 0, size.width, size.height};
}

inline S2vkArea intersection(const S2vkArea& one, const S2vkArea& other) {
    const int left = std::max(one.left, other.left);
    const int top = std::max(one.top, other.top);
    return {left, top, std::min(one.left + one.width, other.left + other.width) - left,
            std::min(one.top + one.height, other.top + other.height) - top};
}

inline bool is_placed(const S2vkFormat& format) {
    return format.placement != S2vkArea{};
}

/// Where a picture lies, in the pixels of a reference of that size.
inline S2vkArea placement_of(const S2vkFormat& format, Size reference) {
    return is_placed(format) ? format.placement : whole_area(reference);
}

/// The part of the reference that every distorted input covers.
inline S2vkArea common_area(const S2vkInputs& inputs) {
    const Size reference = size_of(inputs.reference);
    S2vkArea area = whole_area(reference);
    for (const S2vkFormat& format : std::span(inputs.distorted, inputs.distorted_count)) {
        area = intersection(area, placement_of(format, reference));
    }
    return area;
}

/// Whether some input is cropped or padded.
inline bool is_cut(const S2vkInputs& inputs) {
    const Size reference = size_of(inputs.reference);
    return std::any_of(inputs.distorted, inputs.distorted + inputs.distorted_count,
                       [&](const S2vkFormat& format) {
                           return placement_of(format, reference) != whole_area(reference);
                       });
}

inline bool are_cut_alike(const S2vkInputs& one, const S2vkInputs& other) {
    if (!is_cut(one) || !is_cut(other)) {
        return is_cut(one) == is_cut(other);
    }
    return std::ranges::equal(one.distorted, other.distorted, {}, &S2vkFormat::placement,
                              &S2vkFormat::placement);
}

/// "316x178 at 0,2".
inline std::string area_name(const S2vkArea& area) {
    return std::format("{}x{} at {},{}", area.width, area.height, area.left, area.top);
}

inline std::string common_area_name(const S2vkArea& area, Size reference) {
    return std::format("the common area ({} of the reference's {}x{})", area_name(area),
                       reference.width, reference.height);
}

inline double display_aspect(const S2vkFormat& format) {
    const bool square = format.aspect_num == 0 || format.aspect_den == 0;
    const double pixel = square ? 1 : static_cast<double>(format.aspect_num) / format.aspect_den;
    return pixel * format.width / format.height;
}

/// Whether one could be a scaled copy of the other, with its sides rounded.
inline bool have_same_shape(const S2vkFormat& one, const S2vkFormat& other) {
    return std::abs(display_aspect(one) / display_aspect(other) - 1) <= 0.01;
}

} // namespace s2vk
