#pragma once

#include <span>

#include "decode/input.hpp"
#include "stills/still.hpp"

namespace s2vk {

/// FFmpeg's name for a still's layout; `depth` is 8, 16 or 32.
AVPixelFormat pixel_format_of(int channels, int depth);

/// A still file's pictures of these rising numbers, as frames that FFmpeg's filters can draw.
std::vector<DecodedFrame> fetch_still_frames(const std::string& path, const TagOverrides& tags,
                                             std::span<const int64_t> numbers);

} // namespace s2vk
