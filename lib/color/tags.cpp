#include "color/tags.hpp"

#include <algorithm>
#include <array>

#include "arithmetic/parameters.h"

namespace s2vk {
namespace {

template <class Meaning> struct Tag {
    int code;
    const char* name;
    std::optional<Meaning> meaning = std::nullopt;
};

constexpr LumaWeights bt601_weights = {0.299, 0.114};

constexpr auto matrices = std::to_array<Tag<LumaWeights>>({
    {0, "gbr"},
    {1, "bt709", LumaWeights{0.2126, 0.0722}},
    {2, "unknown"},
    {4, "fcc", LumaWeights{0.30, 0.11}},
    {5, "bt470bg", bt601_weights},
    {6, "smpte170m", bt601_weights},
    {7, "smpte240m", LumaWeights{0.212, 0.087}},
    {8, "ycgco"},
    {9, "bt2020nc", LumaWeights{0.2627, 0.0593}},
    {10, "bt2020c"},
    {11, "smpte2085"},
    {12, "chroma-derived-nc"},
    {13, "chroma-derived-c"},
    {14, "ictcp"},
    {15, "ipt-c2"},
    {16, "ycgco-re"},
    {17, "ycgco-ro"},
});

// Camera curves are read as the BT.1886 display shows them.
constexpr auto transfers = std::to_array<Tag<int>>({
    {1, "bt709", curve_gamma24},
    {2, "unknown"},
    {4, "bt470m", curve_gamma22},
    {5, "bt470bg", curve_gamma28},
    {6, "smpte170m", curve_gamma24},
    {7, "smpte240m", curve_gamma24},
    {8, "linear", curve_linear},
    {9, "log100"},
    {10, "log316"},
    {11, "iec61966-2-4", curve_gamma24},
    {12, "bt1361e"},
    {13, "iec61966-2-1", curve_srgb},
    {14, "bt2020-10", curve_gamma24},
    {15, "bt2020-12", curve_gamma24},
    {16, "smpte2084", curve_pq},
    {17, "smpte428"},
    {18, "arib-std-b67", curve_hlg},
});

constexpr Chromaticity illuminant_c = {0.310, 0.316};
constexpr Primaries smpte_c = {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, d65};

constexpr Primaries p3(Chromaticity white) {
    return {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, white};
}

constexpr auto gamuts = std::to_array<Tag<Primaries>>({
    {1, "bt709", bt709_chromaticities},
    {2, "unknown"},
    {4, "bt470m", Primaries{{0.670, 0.330}, {0.210, 0.710}, {0.140, 0.080}, illuminant_c}},
    {5, "bt470bg", Primaries{{0.640, 0.330}, {0.290, 0.600}, {0.150, 0.060}, d65}},
    {6, "smpte170m", smpte_c},
    {7, "smpte240m", smpte_c},
    {8, "film", Primaries{{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, illuminant_c}},
    {9, "bt2020", Primaries{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, d65}},
    {10, "smpte428"},
    {11, "smpte431", p3({0.314, 0.351})},
    {12, "smpte432", p3(d65)},
    {22, "ebu3213", Primaries{{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}, d65}},
});

template <class Meaning, size_t count>
Tag<Meaning> look_up(const std::array<Tag<Meaning>, count>& tags, int code) {
    const auto found = std::ranges::find(tags, code, &Tag<Meaning>::code);
    return found == tags.end() ? Tag<Meaning>{code, nullptr} : *found;
}

template <class Meaning> std::string name_of(const Tag<Meaning>& tag) {
    return tag.name ? tag.name : std::to_string(tag.code);
}

} // namespace

std::string matrix_name(int matrix) {
    return name_of(look_up(matrices, matrix));
}

std::string transfer_name(int transfer) {
    return name_of(look_up(transfers, transfer));
}

std::string primaries_name(int primaries) {
    return name_of(look_up(gamuts, primaries));
}

std::string range_name(S2vkRange range) {
    return std::array{"unknown", "tv", "pc"}.at(range);
}

std::string siting_name(S2vkSiting siting) {
    return std::array{"unspecified", "left", "center", "topleft", "top", "bottomleft", "bottom"}.at(
        siting);
}

bool is_hdr(int transfer) {
    return curve_of(transfer) == curve_pq || curve_of(transfer) == curve_hlg;
}

std::optional<LumaWeights> luma_weights_of(int matrix) {
    return look_up(matrices, matrix).meaning;
}

std::optional<int> curve_of(int transfer) {
    return look_up(transfers, transfer).meaning;
}

std::optional<Primaries> chromaticities_of(int primaries) {
    return look_up(gamuts, primaries).meaning;
}

} // namespace s2vk
