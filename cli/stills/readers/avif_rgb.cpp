#include "stills/readers/avif_rgb.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace s2vk {
namespace {

/// Sixty-fourths of a code, but for the gain, which is a fraction of 2^16 of luma times 257.
struct FixedMatrix {
    int gain, offset, blue_u, green_u, green_v, red_v;
};

std::optional<FixedMatrix> fixed_matrix(const avifImage& image) {
    const bool full = image.yuvRange == AVIF_RANGE_FULL;
    switch (image.matrixCoefficients) {
    case AVIF_MATRIX_COEFFICIENTS_UNSPECIFIED:
    case AVIF_MATRIX_COEFFICIENTS_BT470BG:
    case AVIF_MATRIX_COEFFICIENTS_BT601:
        return full ? FixedMatrix{16320, 32, 113, 22, 46, 90}
                    : FixedMatrix{18997, -1160, 128, 25, 52, 102};
    case AVIF_MATRIX_COEFFICIENTS_BT709:
        return full ? FixedMatrix{16320, 32, 119, 12, 30, 101}
                    : FixedMatrix{18997, -1160, 128, 14, 34, 115};
    case AVIF_MATRIX_COEFFICIENTS_BT2020_NCL:
        return full ? FixedMatrix{16320, 32, 120, 11, 37, 94}
                    : FixedMatrix{19003, -1160, 128, 12, 42, 107};
    default:
        return std::nullopt;
    }
}

/// The second nearest of half as many samples.
int farther_sample(int pixel, int samples) {
    return std::clamp(pixel / 2 + (pixel % 2 == 0 ? -1 : 1), 0, samples - 1);
}

/// Bilinear and centred, less 128. The last column repeats its sample even where the width is odd.
void read_chroma(const avifImage& image, int plane, int y, std::vector<int>& row) {
    const auto samples = [&](int line) {
        return image.yuvPlanes[plane] + size_t{image.yuvRowBytes[plane]} * line;
    };
    const bool is_halved = image.yuvFormat == AVIF_PIXEL_FORMAT_YUV420;
    const uint8_t* nearer = samples(is_halved ? y / 2 : y);
    const uint8_t* farther =
        is_halved ? samples(farther_sample(y, static_cast<int>(image.height + 1) / 2)) : nearer;
    const auto column = [&](int x) { return 3 * nearer[x] + farther[x]; };
    const int width = static_cast<int>(row.size());
    for (int x = 0; x < width; ++x) {
        if (image.yuvFormat == AVIF_PIXEL_FORMAT_YUV444) {
            row[x] = nearer[x] - 128;
        } else {
            const int other = x + 1 == width ? x / 2 : farther_sample(x, (width + 1) / 2);
            row[x] = (3 * column(x / 2) + column(other) + 8) / 16 - 128;
        }
    }
}

void unpremultiply(uint8_t* rgba) {
    const uint32_t inverse = rgba[3] == 0     ? 0
                             : rgba[3] == 255 ? 256
                                              : std::min(65536 / rgba[3], 65535);
    for (uint8_t& color : std::span(rgba, 3)) {
        color = static_cast<uint8_t>(std::min<uint32_t>(color * 257U * inverse >> 16, 255));
    }
}

} // namespace

bool convert_as_libyuv(const avifImage& image, Still& picture) {
    const std::optional<FixedMatrix> matrix = fixed_matrix(image);
    if (!matrix || image.depth != 8 || image.yuvFormat == AVIF_PIXEL_FORMAT_YUV400) {
        return false;
    }
    const auto [gain, offset, blue_u, green_u, green_v, red_v] = *matrix;
    const auto code = [](int value) {
        return static_cast<uint8_t>(std::clamp(value >> 6, 0, 255));
    };
    const int step = picture.format.components[0].step;
    std::vector<int> u(image.width);
    std::vector<int> v(image.width);
    for (int y = 0; y < picture.format.height; ++y) {
        read_chroma(image, AVIF_CHAN_U, y, u);
        read_chroma(image, AVIF_CHAN_V, y, v);
        const uint8_t* luma =
            image.yuvPlanes[AVIF_CHAN_Y] + size_t{image.yuvRowBytes[AVIF_CHAN_Y]} * y;
        uint8_t* pixel = picture.row(y);
        for (size_t x = 0; x < u.size(); ++x, pixel += step) {
            const int gray = (luma[x] * 257 * gain >> 16) + offset;
            pixel[0] = code(gray + red_v * v[x]);
            pixel[1] = code(gray - green_u * u[x] - green_v * v[x]);
            pixel[2] = code(gray + blue_u * u[x]);
            if (image.alphaPlane != nullptr) {
                pixel[3] = image.alphaPlane[size_t{image.alphaRowBytes} * y + x];
                if (image.alphaPremultiplied) {
                    unpremultiply(pixel);
                }
            }
        }
    }
    return true;
}

} // namespace s2vk
