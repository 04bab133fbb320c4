#pragma once

#include <map>

#include "analysis/study.hpp"
#include "decode/input.hpp"

namespace s2vk {

/// A log does not say how its frames were reached, so a wrong guess is tried another way.
struct Route {
    bool seeks = true;              ///< Else every frame before is decoded and counted.
    bool uses_own_libraries = true; ///< For files in a still format; else FFmpeg reads them.
    int threads = 1;
};

using FramesByNumber = std::map<int64_t, std::shared_ptr<Picture>>;

/// Decodes frames of a scored file again, with the tags that they were read by. `numbers` may come
/// in any order. Throws a sentence where the file is gone or has changed.
FramesByNumber fetch_scored_frames(const Source& source, const TagOverrides& overrides,
                                   std::vector<int64_t> numbers, const Route& route);

} // namespace s2vk
