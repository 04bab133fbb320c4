#include "support/pictures.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>
#include <stdexcept>

#include "color/format.hpp"
#include "color/settle.hpp"
#include "support/check_values.hpp"

namespace s2vk::test {
namespace {

uint32_t highest_code(const S2vkComponent& component) {
    return ~0U >> (32 - component.depth);
}

S2vkFormat laid_out(S2vkColorModel model, std::array<S2vkComponent, 4> components,
                    int log2_chroma_width = 0, int log2_chroma_height = 0) {
    S2vkFormat format = s2vk_default_format(S2VK_LAYOUT_RGB24, 0, 0);
    format.model = model;
    format.is_float = components[0].depth == 32;
    format.has_alpha = components[3].depth > 0;
    format.log2_chroma_width = log2_chroma_width;
    format.log2_chroma_height = log2_chroma_height;
    std::ranges::copy(components, format.components);
    return format;
}

std::array<S2vkComponent, 4> planar(int count, int depth) {
    std::array<S2vkComponent, 4> components{};
    for (int index = 0; index < count; ++index) {
        components[index] = {index, divide_up(depth, 8), 0, 0, depth};
    }
    return components;
}

/// `places` gives each component's place in a pixel, or -1.
std::array<S2vkComponent, 4> packed(int words, int depth, std::array<int, 4> places) {
    std::array<S2vkComponent, 4> components{};
    for (int index = 0; index < 4; ++index) {
        if (places[index] >= 0) {
            components[index] = {0, words * depth / 8, places[index] * depth / 8, 0, depth};
        }
    }
    return components;
}

/// From 0 to 1 at a place in the picture, which is from 0 to 1 too.
double scene_value(const std::array<double, 6>& shape, double u, double v) {
    const auto ripple = [](double phase) { return std::abs(phase - std::floor(phase) - 0.5); };
    const double gradient = ripple(shape[0] + u * (0.5 + shape[1]) + v * shape[2]);
    const double blocks = static_cast<int>(u * 5 + shape[3]) % 2 ^ static_cast<int>(v * 3) % 2;
    const double texture = ripple(u * 40 * shape[4] + v * v * 30 * shape[5]) * u;
    return 0.1 + gradient + 0.15 * blocks + 0.3 * texture;
}

} // namespace

std::vector<NamedFormat> all_formats(int width, int height) {
    constexpr S2vkColorModel yuv = S2VK_MODEL_YUV;
    constexpr S2vkColorModel rgb = S2VK_MODEL_RGB;
    constexpr S2vkColorModel gray = S2VK_MODEL_GRAY;
    const auto standard = [](S2vkLayout layout) { return s2vk_default_format(layout, 0, 0); };
    S2vkFormat palette = laid_out(S2VK_MODEL_PALETTE, planar(1, 8));
    palette.has_alpha = 1;
    std::vector<NamedFormat> formats = {
        {"yuv420p", standard(S2VK_LAYOUT_YUV420P)},
        {"yuv420p10", standard(S2VK_LAYOUT_YUV420P10)},
        {"yuv444p", standard(S2VK_LAYOUT_YUV444P)},
        {"yuv444p10", standard(S2VK_LAYOUT_YUV444P10)},
        {"nv12", standard(S2VK_LAYOUT_NV12)},
        {"p010", standard(S2VK_LAYOUT_P010)},
        {"rgb24", standard(S2VK_LAYOUT_RGB24)},
        {"rgba", standard(S2VK_LAYOUT_RGBA)},
        {"rgb48", standard(S2VK_LAYOUT_RGB48)},
        {"yuv422p12", laid_out(yuv, planar(3, 12), 1, 0)},
        {"yuv440p", laid_out(yuv, planar(3, 8), 0, 1)},
        {"yuv411p", laid_out(yuv, planar(3, 8), 2, 0)},
        {"yuv410p", laid_out(yuv, planar(3, 8), 2, 2)},
        {"yuv444p16", laid_out(yuv, planar(3, 16))},
        {"yuva420p", laid_out(yuv, planar(4, 8), 1, 1)},
        {"yuyv422", laid_out(yuv, {{{0, 2, 0, 0, 8}, {0, 4, 1, 0, 8}, {0, 4, 3, 0, 8}}}, 1, 0)},
        {"gray", laid_out(gray, planar(1, 8))},
        {"gray16", laid_out(gray, planar(1, 16))},
        {"ya8", laid_out(gray, packed(2, 8, {0, -1, -1, 1}))},
        {"gbrp10", laid_out(rgb, {{{2, 2, 0, 0, 10}, {0, 2, 0, 0, 10}, {1, 2, 0, 0, 10}}})},
        {"bgr0", laid_out(rgb, packed(4, 8, {2, 1, 0, -1}))},
        {"rgba64", laid_out(rgb, packed(4, 16, {0, 1, 2, 3}))},
        {"rgb565", laid_out(rgb, {{{0, 2, 0, 11, 5}, {0, 2, 0, 5, 6}, {0, 2, 0, 0, 5}}})},
        {"x2rgb10", laid_out(rgb, {{{0, 4, 0, 20, 10}, {0, 4, 0, 10, 10}, {0, 4, 0, 0, 10}}})},
        {"pal8", palette},
        {"gbrpf32", laid_out(rgb, {{{2, 4, 0, 0, 32}, {0, 4, 0, 0, 32}, {1, 4, 0, 0, 32}}})},
        {"rgbaf32", laid_out(rgb, packed(4, 32, {0, 1, 2, 3}))},
    };
    for (NamedFormat& named : formats) {
        named.format.width = width;
        named.format.height = height;
    }
    return formats;
}

S2vkFormat named_format(const std::string& name, int width, int height) {
    for (const NamedFormat& named : all_formats(width, height)) {
        if (named.name == name) {
            return named.format;
        }
    }
    throw std::invalid_argument("no test format is named " + name);
}

S2vkFormat settled(const S2vkFormat& format) {
    return settle({format, {format}, 1, 0}, [](S2vkSeverity, const std::string&) {}).reference;
}

TestPicture::TestPicture(const S2vkFormat& format, Strides strides) : format_(format) {
    int word = 1;
    for (int component = 0; component < 4; ++component) {
        if (has_component(format, component)) {
            widths_[component] = component_size(format, component).width;
            heights_[component] = component_size(format, component).height;
            word = std::max(word, word_bytes(format.components[component]));
        }
    }
    for (const PlaneExtent& extent : plane_extents(format)) {
        const auto row_bytes = static_cast<ptrdiff_t>(extent.row_bytes);
        const ptrdiff_t stride = round_up(row_bytes, word) + strides.padding * word;
        const ptrdiff_t last_row = (extent.rows - 1) * stride;
        planes_.push_back({std::vector<uint8_t>(last_row + row_bytes),
                           strides.flipped ? last_row : 0, strides.flipped ? -stride : stride});
    }
}

S2vkPicture TestPicture::picture() const {
    S2vkPicture picture{};
    for (size_t index = 0; index < planes_.size(); ++index) {
        picture.planes[index] = planes_[index].bytes.data() + planes_[index].first_row;
        picture.strides[index] = planes_[index].stride;
    }
    return picture;
}

ptrdiff_t TestPicture::position(int component, int x, int y) const {
    const S2vkComponent& layout = format_.components[component];
    const Plane& plane = planes_[layout.plane];
    return plane.first_row + y * plane.stride + layout.offset + x * layout.step;
}

uint32_t TestPicture::code(int component, int x, int y) const {
    const S2vkComponent& layout = format_.components[component];
    uint32_t word = 0;
    std::memcpy(&word, &planes_[layout.plane].bytes[position(component, x, y)], word_bytes(layout));
    return word >> layout.shift & highest_code(layout);
}

void TestPicture::set_code(int component, int x, int y, uint32_t code) {
    const S2vkComponent& layout = format_.components[component];
    uint8_t* bytes = &planes_[layout.plane].bytes[position(component, x, y)];
    for (int index = 0; index < word_bytes(layout); ++index) {
        const uint32_t mask = highest_code(layout) << layout.shift >> 8 * index;
        bytes[index] = (bytes[index] & ~mask) | (code << layout.shift >> 8 * index & mask);
    }
}

uint32_t TestPicture::palette_entry(uint32_t index) const {
    uint32_t entry = 0;
    std::memcpy(&entry, &planes_[1].bytes[index * sizeof entry], sizeof entry);
    return entry;
}

void TestPicture::set_palette_entry(uint32_t index, uint32_t entry) {
    std::memcpy(&planes_[1].bytes[index * sizeof entry], &entry, sizeof entry);
}

TestPicture scene_picture(const S2vkFormat& format, uint32_t seed, double noise, Strides strides) {
    std::minstd_rand random(seed + 1);
    random.discard(3);
    const auto fraction = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
    std::array<std::array<double, 6>, 4> shapes{};
    std::array<Size, 4> sizes;
    for (int component = 0; component < 4; ++component) {
        std::ranges::generate(shapes[component], fraction);
        sizes[component] = component_size(format, component);
    }
    TestPicture picture(format, strides);
    picture.fill([&](int component, int x, int y) {
        double value = scene_value(shapes[component], (x + 0.5) / sizes[component].width,
                                   (y + 0.5) / sizes[component].height);
        if (format.model == S2VK_MODEL_YUV && (component == 1 || component == 2)) {
            value = 0.35 + 0.3 * value;
        }
        value = std::clamp(value + noise * (2 * fraction() - 1), 0.0, 1.0);
        return format.is_float
                   ? std::bit_cast<uint32_t>(static_cast<float>(value))
                   : static_cast<uint32_t>(value * highest_code(format.components[component]));
    });
    for (uint32_t index = 0; index < 256 && format.model == S2VK_MODEL_PALETTE; ++index) {
        picture.set_palette_entry(index, (255 - index / 2) << 24 | index << 16 |
                                             (index * index / 255) << 8 | (255 - index));
    }
    return picture;
}

TestPicture extreme_picture(const S2vkFormat& format, uint32_t seed, Strides strides) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array odd_floats = {0.0F,
                                       1.0F,
                                       -0.25F,
                                       3.0F,
                                       Limits::max(),
                                       Limits::denorm_min(),
                                       Limits::quiet_NaN(),
                                       Limits::infinity(),
                                       -Limits::infinity()};
    std::mt19937 random(seed);
    const auto bits = [&] { return static_cast<uint32_t>(random()); };
    TestPicture picture(format, strides);
    picture.fill([&](int, int, int) {
        if (bits() % 2 == 0) {
            return bits();
        }
        return format.is_float ? std::bit_cast<uint32_t>(odd_floats[bits() % odd_floats.size()])
                               : 0 - bits() % 2;
    });
    for (uint32_t index = 0; index < 256 && format.model == S2VK_MODEL_PALETTE; ++index) {
        picture.set_palette_entry(index, bits());
    }
    return picture;
}

TestPicture check_picture(int width, int height, int step) {
    const std::vector<uint8_t> bytes = check_picture_bytes(width, height, step);
    TestPicture picture(s2vk_default_format(S2VK_LAYOUT_RGB24, width, height));
    picture.fill(
        [&](int component, int x, int y) { return bytes[3 * (y * width + x) + component]; });
    return picture;
}

} // namespace s2vk::test
