#pragma once

#include <avif/avif.h>

#include "stills/still.hpp"

namespace s2vk {

/// libavif is usually built with libyuv, whose rounding of 8-bit YUV is worth up to a point.
/// conda-forge has neither that build nor libyuv, so this gives the same pixels in their place.
/// False, with nothing done, for a picture that libavif converts by itself in any build.
bool convert_as_libyuv(const avifImage& image, Still& picture);

} // namespace s2vk
