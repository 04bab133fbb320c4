#include "stills/still.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

#include <avif/avif.h>

#include "arithmetic/parameters.h"
#include "color/area.hpp"
#include "color/profile.hpp"

namespace s2vk {

Still::Still(int64_t width, int64_t height, int channels, int depth) {
    if (std::min(width, height) < S2VK_MIN_SIDE || std::max(width, height) > S2VK_MAX_SIDE) {
        throw std::runtime_error(
            std::format("it is {}x{}, but each side must be from {} to {} pixels", width, height,
                        int{S2VK_MIN_SIDE}, int{S2VK_MAX_SIDE}));
    }
    format =
        s2vk_default_format(S2VK_LAYOUT_RGB24, static_cast<int>(width), static_cast<int>(height));
    format.model = channels < 3 ? S2VK_MODEL_GRAY : S2VK_MODEL_RGB;
    format.has_alpha = channels % 2 == 0;
    format.is_float = depth == 32;
    format.range = S2VK_RANGE_FULL;
    format.transfer = transfer_srgb;
    format.primaries = primaries_bt709;
    const int bytes = divide_up(depth, 8);
    std::ranges::fill(format.components, S2vkComponent{});
    for (int channel = 0; channel < channels; ++channel) {
        const bool is_alpha = format.has_alpha && channel == channels - 1;
        format.components[is_alpha ? 3 : channel] = {0, channels * bytes, channel * bytes, 0,
                                                     depth};
    }
    stride_ = static_cast<ptrdiff_t>(row_bytes());
    memory_ = std::make_unique_for_overwrite<uint8_t[]>(stride_ * height);
    first_ = memory_.get();
}

S2vkPicture Still::planes() const {
    return {.planes = {first_}, .strides = {stride_}, .vulkan = nullptr};
}

bool Still::is_opaque() const {
    if (!format.has_alpha) {
        return true;
    }
    const S2vkComponent& alpha = format.components[3];
    const uint32_t greatest =
        format.is_float ? std::bit_cast<uint32_t>(1.0F) : (1U << alpha.depth) - 1;
    const auto* expected = reinterpret_cast<const uint8_t*>(&greatest);
    const int bytes = divide_up(alpha.depth, 8);
    int difference = 0;
    for (int y = 0; y < format.height && difference == 0; ++y) {
        for (int byte = 0; byte < bytes; ++byte) {
            const uint8_t* samples = row(y) + alpha.offset + byte;
            for (int x = 0; x < format.width; ++x) {
                difference |= samples[x * alpha.step] ^ expected[byte];
            }
        }
    }
    return difference == 0;
}

void Still::copy_from(const uint8_t* pixels, ptrdiff_t stride) {
    for (int y = 0; y < format.height; ++y) {
        std::memcpy(row(y), pixels + y * stride, row_bytes());
    }
}

void Still::crop(const S2vkArea& area) {
    first_ = row(area.top) + area.left * pixel_bytes();
    format.width = area.width;
    format.height = area.height;
}

void Still::orient(int orientation) {
    if (orientation < 2 || orientation > 8) {
        return;
    }
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const int bytes = pixel_bytes();
    const uint8_t* corner =
        row(from_bottom ? format.height - 1 : 0) + (from_right ? row_bytes() - bytes : 0);
    ptrdiff_t across = from_right ? -bytes : bytes;
    ptrdiff_t down = from_bottom ? -stride_ : stride_;
    if (transposed) {
        std::swap(across, down);
        std::swap(format.width, format.height);
        std::swap(format.aspect_num, format.aspect_den);
    }
    stride_ = static_cast<ptrdiff_t>(row_bytes());
    auto turned = std::make_unique_for_overwrite<uint8_t[]>(stride_ * format.height);
    first_ = turned.get();
    for (int y = 0; y < format.height; ++y) {
        for (int x = 0; x < format.width; ++x) {
            std::memcpy(row(y) + x * bytes, corner + y * down + x * across, bytes);
        }
    }
    memory_ = std::move(turned);
    was_turned = true;
}

void Still::orient(Bytes exif) {
    size_t offset = 0;
    if (!exif.empty() &&
        avifGetExifOrientationOffset(exif.data(), exif.size(), &offset) == AVIF_RESULT_OK &&
        offset < exif.size()) {
        orient(exif[offset]);
    }
}

void Still::set_profile(Bytes icc) {
    format.profile = icc_profile(icc);
}

void Still::set_tags(int transfer, int primaries) {
    const auto is_given = [](int code) { return code != 0 && code != S2VK_UNTAGGED && code != 3; };
    format.transfer = is_given(transfer) ? transfer : transfer_srgb;
    format.primaries = is_given(primaries) ? primaries : primaries_bt709;
    const std::optional<Primaries> corners = chromaticities_of(format.primaries);
    constexpr int transfer_dci = 17;
    if (corners && curve_of(format.transfer) == curve_gamma24) {
        format.profile =
            parametric_profile({1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081}, *corners);
    } else if (corners && format.transfer == transfer_dci) {
        format.profile = parametric_profile({2.6}, *corners);
    }
}

} // namespace s2vk
