#pragma once

#include <VapourSynth4.h>

#include "session/scorer.hpp"

namespace s2vk {

/// Takes the frame, whose samples are integers or float32, and reads it by its properties.
std::shared_ptr<Picture> picture_of(const VSFrame* frame, const VSAPI& api);

} // namespace s2vk
