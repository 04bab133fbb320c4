#pragma once

#include <string>
#include <vector>

#include "color/conversion.hpp"

namespace s2vk {

/// Eight-bit RGB or RGBA, with no gap between rows.
struct Bitmap {
    Size size;
    int channels = 3;
    std::vector<uint8_t> bytes;

    [[nodiscard]] int stride() const { return size.width * channels; }
};

/// A part of the conversion's output, from the linear light that the metric sees back to codes for
/// a screen. `transfer` is the reference's, so that all pictures of a frame are shown alike.
Bitmap display(Conversion conversion, const S2vkPicture& picture, const S2vkArea& part,
               int transfer);

enum class Fidelity { lossless, lossy };

/// A WebP file of a part of the bitmap.
std::string webp_file(const Bitmap& bitmap, const S2vkArea& part, Fidelity fidelity);

} // namespace s2vk
