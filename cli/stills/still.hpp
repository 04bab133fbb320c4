#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "metric/geometry.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk {

using Bytes = std::span<const uint8_t>;

/// Decoded pixels: interleaved grey or RGB, with or without alpha. It is sRGB until told otherwise.
class Still {
public:
    /// `channels` is from 1 to 4. Samples fill the low bits of native words; depth 32 is float.
    /// Throws for a size that cannot be scored, before taking its memory.
    Still(int64_t width, int64_t height, int channels, int depth);

    [[nodiscard]] uint8_t* row(int y) const { return first_ + y * stride_; }
    [[nodiscard]] ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] size_t row_bytes() const { return size_t{1} * format.width * pixel_bytes(); }
    [[nodiscard]] S2vkPicture planes() const;

    /// Whether it lacks alpha, or that is at its greatest everywhere.
    [[nodiscard]] bool is_opaque() const;

    void copy_from(const uint8_t* pixels, ptrdiff_t stride);
    void crop(const S2vkArea& area);
    /// Applies an EXIF orientation, from 1 to 8.
    void orient(int orientation);
    /// Applies the orientation in a block of EXIF data, if it has one.
    void orient(Bytes exif);

    void set_profile(Bytes icc);
    /// H.273 code points. Camera curves are inverted, as libjxl does it for stills.
    void set_tags(int transfer, int primaries);

    S2vkFormat format;
    double duration = 0; ///< Seconds, in an animation.
    bool was_turned = false;

private:
    [[nodiscard]] int pixel_bytes() const { return format.components[0].step; }

    std::unique_ptr<uint8_t[]> memory_;
    uint8_t* first_;
    ptrdiff_t stride_;
};

} // namespace s2vk
