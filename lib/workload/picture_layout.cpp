#include "workload/picture_layout.hpp"

#include <cstring>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "color/format.hpp"

namespace s2vk {
namespace {

/// Copies from an image must start on a whole texel, and some texels have 3, 6 or 12 bytes.
constexpr size_t plane_alignment = 3 * 256;

/// The shaders read whole tiles, 32 samples wide, without a check.
constexpr int row_alignment = 32;

/// Streams past the cache: only the device reads the copy, and the decoders need the room.
void copy_row(const std::byte* from, std::byte* to, size_t bytes) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr size_t step = 16;
    constexpr hn::FixedTag<uint8_t, step> tag;
    size_t done = 0;
    for (; done + step <= bytes; done += step) {
        hn::Stream(hn::LoadU(tag, reinterpret_cast<const uint8_t*>(from + done)), tag,
                   reinterpret_cast<uint8_t*>(to + done));
    }
    if (done < bytes) {
        std::memcpy(to + done, from + done, bytes - done);
    }
}

} // namespace

PictureLayout::PictureLayout(const S2vkFormat& format) {
    for (const PlaneExtent& extent : plane_extents(format)) {
        // A plane that holds no component is the palette.
        Plane plane{bytes, 0, extent.row_bytes, extent.rows, 256, 4};
        bool has_texels = false;
        for (int c = 0; c < 4; ++c) {
            const S2vkComponent& component = format.components[c];
            if (has_component(format, c) && component.plane == std::ssize(planes) &&
                (!has_texels || component.step < plane.texel_bytes)) {
                has_texels = true;
                plane.texels = component_size(format, c).width;
                plane.texel_bytes = component.step;
            }
        }
        const int texels_read = static_cast<int>(divide_up(extent.row_bytes, plane.texel_bytes));
        plane.pitch = static_cast<size_t>(round_up(texels_read, row_alignment)) * plane.texel_bytes;
        planes.push_back(plane);
        bytes = round_up(bytes + plane.pitch * plane.rows, plane_alignment);
    }
}

S2vkBuffer PictureLayout::view(std::byte* memory) const {
    S2vkBuffer buffer{};
    for (size_t p = 0; p < planes.size(); ++p) {
        buffer.picture.planes[p] = buffer.planes[p] = memory + planes[p].offset;
        buffer.picture.strides[p] = buffer.strides[p] = static_cast<ptrdiff_t>(planes[p].pitch);
    }
    return buffer;
}

void PictureLayout::copy(const S2vkPicture& picture, std::byte* memory, int part,
                         int part_count) const {
    for (size_t p = 0; p < planes.size(); ++p) {
        const Plane& plane = planes[p];
        const auto* source = static_cast<const std::byte*>(picture.planes[p]);
        const int end = plane.rows * (part + 1) / part_count;
        for (int y = plane.rows * part / part_count; y < end; ++y) {
            copy_row(source + y * picture.strides[p], memory + plane.offset + y * plane.pitch,
                     plane.row_bytes);
        }
    }
    hwy::FlushStream();
}

} // namespace s2vk
