#pragma once

#include "pairing/frame.hpp"

/// What the pictures say of which reference frame a frame was made from.
namespace s2vk::pairing {

/// A frame and a possible partner, each with the frame before it where that is known.
struct Candidate {
    Frame* frame = nullptr;
    Frame* previous = nullptr;
    Frame* reference = nullptr;
    Frame* previous_reference = nullptr; ///< The partner that `previous` would have.
};

/// How far the pictures prefer one partner of a frame to another: 1 is beyond doubt, -1 the
/// opposite, and 0 is no evidence.
double preference(const Candidate& one, const Candidate& other);

/// Whether the frame alone shows that `one` is its partner and `other` is not.
bool is_clearly_better(Frame& frame, Frame& one, Frame& other);

/// Whether the two could be one picture. Among frames that are all wrong, one is still the nearest.
bool is_alike(const Candidate& candidate);

/// Whether both inputs move. A frozen picture resembles an earlier frame, and proves nothing.
bool is_moving(const Candidate& candidate);

/// Whether the frame is a copy of the one before it, although the reference has moved on.
bool is_repeat(const Candidate& candidate);

} // namespace s2vk::pairing
