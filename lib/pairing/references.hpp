#pragma once

#include <deque>

#include "pairing/frame.hpp"

namespace s2vk::pairing {

/// The reference frames that may still be needed, numbered without gaps.
struct References {
    std::deque<FramePtr> frames;
    int64_t first_number = 0; ///< Of the first frame ever added.
    int64_t end_number = 0;   ///< One past the last.
    bool ended = false;

    void add(FramePtr frame);

    /// Null where it has not come yet, or is gone.
    [[nodiscard]] Frame* find(int64_t number) const;

    /// The number of the frame that is on screen at `position`, from `earliest` on, for a frame
    /// that lasts `duration`. Beyond either end of what is held, numbers run on at the rate there.
    [[nodiscard]] int64_t due(Micros position, Micros duration, int64_t earliest) const;
};

} // namespace s2vk::pairing
