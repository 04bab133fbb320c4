#pragma once

#include "base/integer.hpp"

namespace s2vk {

inline constexpr int max_scales = 6;
inline constexpr int channel_count = 3;

enum Channel { channel_x, channel_y, channel_b };

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr double area() const { return static_cast<double>(width) * height; }

    bool operator==(const Size&) const = default;
};

/// Sizes halve from scale to scale, rounding up.
constexpr Size size_at_scale(Size picture, int scale) {
    return {divide_up(picture.width, 1 << scale), divide_up(picture.height, 1 << scale)};
}

/// A scale exists if the one before it is at least 8x8.
constexpr int scale_count(Size picture) {
    int count = 1;
    for (; count < max_scales; ++count) {
        const Size last = size_at_scale(picture, count - 1);
        if (last.width < 8 || last.height < 8) {
            break;
        }
    }
    return count;
}

} // namespace s2vk
