#include "workload/picture_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "base/error.hpp"
#include "color/format.hpp"

namespace s2vk {
namespace {

/// Copies from an image must start on a whole texel, and some texels have 3, 6 or 12 bytes.
constexpr size_t plane_alignment = 3 * 256;

/// The shaders read whole tiles, 32 samples wide, without a check.
constexpr int row_alignment = 32;

/// Streams past the cache: only the device reads the copy, and the decoders need the room.
void stream_bytes(const std::byte* from, std::byte* to, size_t bytes) {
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

/// Takes a piece of each row in turn: the processor fetches ahead only within a page, so this keeps
/// several pages coming. It slows short rows down, which share their pages.
void stream_rows(const std::byte* from, ptrdiff_t stride, std::byte* to,
                 const PictureLayout::Plane& plane, int rows) {
    constexpr size_t cache_line = 64;
    constexpr size_t long_row = 3072;
    const size_t reach = plane.row_bytes + cache_line;
    const size_t piece = plane.row_bytes < long_row ? reach : 2 * cache_line;
    for (size_t x = 0; x < reach; x += piece) {
        for (int y = 0; y < rows; ++y) {
            std::byte* row = to + y * plane.pitch;
            // A streamed line that is left half written is slow, so pieces end where lines do.
            const size_t skew = reinterpret_cast<uintptr_t>(row) % cache_line;
            const size_t end = std::min(x + piece - skew, plane.row_bytes);
            const size_t begin = std::min(std::max(x, skew) - skew, end);
            stream_bytes(from + y * stride + begin, row + begin, end - begin);
        }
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

void PictureLayout::check(const S2vkPicture& picture) const {
    for (size_t p = 0; p < planes.size(); ++p) {
        require(picture.planes[p] != nullptr, "a picture lacks one of its format's planes");
        require(planes[p].rows == 1 ||
                    static_cast<size_t>(std::abs(picture.strides[p])) >= planes[p].row_bytes,
                "a picture's stride is shorter than its rows");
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
    constexpr int rows_at_once = 8;
    for (size_t p = 0; p < planes.size(); ++p) {
        const Plane& plane = planes[p];
        const auto* source = static_cast<const std::byte*>(picture.planes[p]);
        const int end = plane.rows * (part + 1) / part_count;
        for (int y = plane.rows * part / part_count; y < end; y += rows_at_once) {
            stream_rows(source + y * picture.strides[p], picture.strides[p],
                        memory + plane.offset + y * plane.pitch, plane,
                        std::min(rows_at_once, end - y));
        }
    }
    hwy::FlushStream();
}

} // namespace s2vk
