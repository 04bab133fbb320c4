#pragma once

#include "decode/libav.hpp"

namespace s2vk {

/// Gives a hardware decoder's frames the layout of the software decoder's, so that one
/// configuration of the engine takes both.
/// `source` has the pixels of `frame` in host memory, in any YUV layout of whole words.
AvFrame planar_copy(const AVFrame& frame, const AVFrame& source, AVPixelFormat planar);

} // namespace s2vk
