#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "pairing/thumbnail.hpp"

namespace s2vk::pairing {

using Micros = int64_t;
inline constexpr Micros second = 1'000'000;

/// Containers round times to the millisecond, and two of them can do so in opposite directions.
inline constexpr Micros container_rounding = 2'000;

/// What pairing knows of a frame.
struct Frame {
    int64_t number = 0;   ///< In the whole input, from 0.
    int64_t index = 0;    ///< The number less the frames that the offset skips.
    bool skipped = false; ///< By the offset or a segment's first time: it meets nothing.

    Micros time = 0;     ///< On the input's clock.
    Micros position = 0; ///< What frames are paired by. It rises with every frame.
    Micros duration = 0;
    double interval = 0; ///< By the stream's stated rate, or else the duration.
    bool has_stated_rate = false;

    std::shared_ptr<const Thumbnail> thumbnail; ///< A frame without one is paired by time.
    std::shared_ptr<void> payload;              ///< The caller's.

    unsigned met = 0; ///< Of a reference frame: a bit for each input that was paired with it.
    /// With the frames it has been compared to, by their number: negative for its own input's.
    std::vector<std::pair<int64_t, double>> correlations;
};

using FramePtr = std::shared_ptr<Frame>;

} // namespace s2vk::pairing
