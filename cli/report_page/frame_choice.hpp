#pragma once

#include "analysis/contests.hpp"

namespace s2vk {

/// Why a frame is worth a look: an encode scores low on it, or differs much from another.
struct Reason {
    size_t encode = 0;
    std::optional<size_t> other;
    int rank = 0; ///< 0 for the most extreme frame.
};

struct Offer {
    int64_t reference_frame = 0;
    std::vector<Reason> reasons;
};

/// The worst of the encode's frames that met this reference frame; null if none did.
const Sample* sample_at(const Encode& encode, int64_t reference_frame);

/// The frames for the viewer, the most telling first. The first contest is the one that the page
/// opens with.
std::vector<Offer> choose_frames(const Study& study, std::span<const Contest> contests);

} // namespace s2vk
