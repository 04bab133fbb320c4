#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace s2vk::pairing {

/// From this pair on, partners are `frames` reference frames later than their times say.
struct Shift {
    int64_t frame = 0;
    int64_t reference_frame = 0;
    int64_t frames = 0;

    bool operator==(const Shift&) const = default;
};

/// What a segment saw just before one of its ends. Its neighbour must have seen the same.
struct Seam {
    int64_t frames = 0;                     ///< Of the distorted input, before the end.
    std::optional<int64_t> reference_frame; ///< The last one's partner, where that was checked.

    [[nodiscard]] bool agrees(const Seam& other) const {
        return frames == other.frames && (!reference_frame || !other.reference_frame ||
                                          reference_frame == other.reference_frame);
    }
};

/// How one input's frames fared, within the window.
struct Tally {
    int64_t unpaired_distorted = 0;
    int64_t unpaired_reference = 0;
    int64_t moved = 0;
    int64_t missing = 0;
    int64_t repeated = 0;
    int64_t lead_in = 0; ///< Some of the unpaired.
    std::vector<Shift> shifts{};
    std::optional<Seam> first_seam{};
    std::optional<Seam> last_seam{};

    /// Joins the next segment's on.
    void append(const Tally& next) {
        unpaired_distorted += next.unpaired_distorted;
        unpaired_reference += next.unpaired_reference;
        moved += next.moved;
        missing += next.missing;
        repeated += next.repeated;
        lead_in += next.lead_in;
        shifts.insert(shifts.end(), next.shifts.begin(), next.shifts.end());
        last_seam = next.last_seam;
    }
};

} // namespace s2vk::pairing
