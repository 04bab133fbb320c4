#pragma once

#include <optional>
#include <string>

#include "ssimulacra2_vk.h"

namespace s2vk {

// The H.273 code points that rules name.
inline constexpr int matrix_rgb = 0;
inline constexpr int matrix_bt709 = 1;
inline constexpr int matrix_bt470bg = 5;
inline constexpr int matrix_smpte170m = 6;
inline constexpr int matrix_ipt_c2 = 15;
inline constexpr int transfer_bt709 = 1;
inline constexpr int transfer_linear = 8;
inline constexpr int transfer_srgb = 13;
inline constexpr int primaries_bt709 = 1;

// FFmpeg's names. A code point that has none is given as its number.
std::string matrix_name(int matrix);
std::string transfer_name(int transfer);
std::string primaries_name(int primaries);
std::string range_name(S2vkRange range);
std::string siting_name(S2vkSiting siting);

struct LumaWeights {
    double red;
    double blue;

    bool operator==(const LumaWeights&) const = default;
};

struct Chromaticity {
    double x;
    double y;

    bool operator==(const Chromaticity&) const = default;
};

struct Primaries {
    Chromaticity red;
    Chromaticity green;
    Chromaticity blue;
    Chromaticity white;

    bool operator==(const Primaries&) const = default;
};

inline constexpr Chromaticity d65 = {0.3127, 0.3290};
inline constexpr Primaries bt709_chromaticities = {
    {0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}, d65};

/// PQ or HLG.
bool is_hdr(int transfer);

// What a tag means; nothing where it is not supported.
std::optional<LumaWeights> luma_weights_of(int matrix);
std::optional<int> curve_of(int transfer);
std::optional<Primaries> chromaticities_of(int primaries);

} // namespace s2vk
