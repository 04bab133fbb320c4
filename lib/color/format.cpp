#include "color/format.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/error.hpp"

namespace s2vk {
namespace {

constexpr int max_log2_subsampling = 2;

bool is_readable(const S2vkComponent& component, const S2vkFormat& format) {
    const int max_depth = format.model == S2VK_MODEL_PALETTE ? 8 : 16;
    const bool depth_fits = format.is_float ? component.depth == 32
                                            : component.depth >= 1 && component.depth <= max_depth;
    if (!depth_fits || component.shift < 0 || component.shift > 32 - component.depth) {
        return false;
    }
    const int bytes = word_bytes(component);
    const int planes = format.model == S2VK_MODEL_PALETTE ? 1 : S2VK_MAX_PLANES;
    return component.plane >= 0 && component.plane < planes && component.step >= bytes &&
           component.step <= max_step && component.step % bytes == 0 && component.offset >= 0 &&
           component.offset < max_step && component.offset % bytes == 0;
}

bool is_subsampling(int log2, const S2vkFormat& format) {
    return log2 >= 0 && log2 <= (format.model == S2VK_MODEL_YUV ? max_log2_subsampling : 0);
}

void lay_out_planar(S2vkFormat& format, int depth, int log2_subsampling) {
    format.model = S2VK_MODEL_YUV;
    format.log2_chroma_width = format.log2_chroma_height = log2_subsampling;
    for (int index = 0; index < 3; ++index) {
        format.components[index] = {index, divide_up(depth, 8), 0, 0, depth};
    }
}

void lay_out_semi_planar(S2vkFormat& format, int depth) {
    lay_out_planar(format, depth, 1);
    const int bytes = divide_up(depth, 8);
    const int shift = 8 * bytes - depth;
    format.components[0].shift = shift;
    format.components[1] = {1, 2 * bytes, 0, shift, depth};
    format.components[2] = {1, 2 * bytes, bytes, shift, depth};
}

void lay_out_packed_rgb(S2vkFormat& format, int bytes, int components) {
    format.model = S2VK_MODEL_RGB;
    format.has_alpha = components == 4;
    for (int index = 0; index < components; ++index) {
        format.components[index] = {0, components * bytes, index * bytes, 0, 8 * bytes};
    }
}

} // namespace

bool has_component(const S2vkFormat& format, int component) {
    if (component == 0 || format.model == S2VK_MODEL_PALETTE) {
        return component == 0;
    }
    return component == 3 ? format.has_alpha != 0 : format.model != S2VK_MODEL_GRAY;
}

Size component_size(const S2vkFormat& format, int component) {
    if (component == 1 || component == 2) {
        return {divide_up(format.width, 1 << format.log2_chroma_width),
                divide_up(format.height, 1 << format.log2_chroma_height)};
    }
    return {format.width, format.height};
}

int word_bytes(const S2vkComponent& component) {
    const int bits = component.shift + component.depth;
    return bits <= 8 ? 1 : bits <= 16 ? 2 : 4;
}

std::vector<PlaneExtent> plane_extents(const S2vkFormat& format) {
    std::vector<PlaneExtent> extents;
    for (int index = 0; index < 4; ++index) {
        if (!has_component(format, index)) {
            continue;
        }
        const S2vkComponent& component = format.components[index];
        const Size size = component_size(format, index);
        extents.resize(std::max<size_t>(extents.size(), component.plane + 1));
        PlaneExtent& extent = extents[component.plane];
        extent.rows = std::max(extent.rows, size.height);
        extent.row_bytes = std::max<size_t>(extent.row_bytes,
                                            component.offset + (size.width - 1) * component.step +
                                                word_bytes(component));
    }
    if (format.model == S2VK_MODEL_PALETTE) {
        extents.push_back({1, 256 * sizeof(uint32_t)});
    }
    return extents;
}

S2vkRange range_of(const S2vkFormat& format) {
    if (format.is_float || format.model == S2VK_MODEL_PALETTE) {
        return S2VK_RANGE_FULL;
    }
    if (format.range == S2VK_RANGE_UNTAGGED) {
        return format.model == S2VK_MODEL_YUV ? S2VK_RANGE_LIMITED : S2VK_RANGE_FULL;
    }
    return format.range;
}

Levels levels_of(const S2vkFormat& format, int component) {
    if (format.is_float) {
        return {0, 1};
    }
    const int depth = format.model == S2VK_MODEL_PALETTE ? 8 : format.components[component].depth;
    const float unit = std::ldexp(1.0F, depth - 8);
    const bool chroma = format.model == S2VK_MODEL_YUV && (component == 1 || component == 2);
    if (range_of(format) == S2VK_RANGE_LIMITED && component != 3) {
        return chroma ? Levels{128 * unit, 224 * unit} : Levels{16 * unit, 219 * unit};
    }
    return {chroma ? 128 * unit : 0, 256 * unit - 1};
}

void check_layout(const S2vkFormat& format, const char* name) {
    if (std::min(format.width, format.height) < S2VK_MIN_SIDE ||
        std::max(format.width, format.height) > S2VK_MAX_SIDE) {
        throw Error(S2VK_ERROR_INVALID,
                    std::format("{} is {}x{}, but each side must be from {} to {} pixels", name,
                                format.width, format.height, int{S2VK_MIN_SIDE},
                                int{S2VK_MAX_SIDE}));
    }
    const auto require = [&](bool holds, const std::string& fault) {
        if (!holds) {
            throw Error(S2VK_ERROR_INVALID, std::format("{} has {}", name, fault));
        }
    };
    require(static_cast<unsigned>(format.model) <= S2VK_MODEL_PALETTE, "an unknown colour model");
    require(static_cast<unsigned>(format.range) <= S2VK_RANGE_FULL, "an unknown range");
    require(static_cast<unsigned>(format.siting) <= S2VK_SITING_BOTTOM, "an unknown chroma siting");
    require(format.aspect_num >= 0 && format.aspect_den >= 0, "a negative sample aspect ratio");
    require(!format.is_float || format.model == S2VK_MODEL_RGB || format.model == S2VK_MODEL_GRAY,
            "float samples, which only RGB and grey may have");
    require(is_subsampling(format.log2_chroma_width, format) &&
                is_subsampling(format.log2_chroma_height, format),
            "a chroma subsampling other than YUV's by 1, 2 or 4");
    for (int index = 0; index < 4; ++index) {
        require(!has_component(format, index) || is_readable(format.components[index], format),
                std::format("an impossible plane, step, offset, shift or depth in component {}",
                            index));
    }
}

} // namespace s2vk

S2vkFormat s2vk_default_format(S2vkLayout layout, int width, int height) {
    S2vkFormat format{};
    format.width = width;
    format.height = height;
    format.matrix = format.transfer = format.primaries = S2VK_UNTAGGED;
    switch (layout) {
    case S2VK_LAYOUT_YUV420P:
    case S2VK_LAYOUT_YUV444P:
        s2vk::lay_out_planar(format, 8, layout == S2VK_LAYOUT_YUV420P);
        break;
    case S2VK_LAYOUT_YUV420P10:
    case S2VK_LAYOUT_YUV444P10:
        s2vk::lay_out_planar(format, 10, layout == S2VK_LAYOUT_YUV420P10);
        break;
    case S2VK_LAYOUT_NV12:
        s2vk::lay_out_semi_planar(format, 8);
        break;
    case S2VK_LAYOUT_P010:
        s2vk::lay_out_semi_planar(format, 10);
        break;
    case S2VK_LAYOUT_RGB24:
        s2vk::lay_out_packed_rgb(format, 1, 3);
        break;
    case S2VK_LAYOUT_RGBA:
        s2vk::lay_out_packed_rgb(format, 1, 4);
        break;
    case S2VK_LAYOUT_RGB48:
        s2vk::lay_out_packed_rgb(format, 2, 3);
        break;
    }
    return format;
}
