// Pairs of 8-bit sRGB pictures that a formula gives, with their scores from outside.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace s2vk::test {

struct CheckValue {
    int width;
    int height;
    int step;             ///< The distorted picture's codes are rounded down to multiples of this.
    double libjxl_score;  ///< Printed by libjxl 0.11.2's ssimulacra2.
    double formula_score; ///< Of the same formula in real arithmetic, to 0.001.
};

inline constexpr std::array<CheckValue, 7> check_values = {{
    {8, 8, 2, 98.81552516, 98.8159},
    {37, 21, 2, 97.32237476, 97.3511},
    {112, 112, 2, 94.77939894, 94.9395},
    {113, 113, 2, 97.25889406, 97.5846},
    {321, 241, 2, 95.64448854, 97.8808},
    {321, 241, 8, 67.09424512, 67.0915},
    {1920, 1080, 2, 93.70359620, 98.1314},
}};

/// Packed RGB24 with no padding. A step of 1 gives the reference.
std::vector<uint8_t> check_picture_bytes(int width, int height, int step);

} // namespace s2vk::test
