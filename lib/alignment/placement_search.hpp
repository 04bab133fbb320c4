#pragma once

#include <optional>

#include "alignment/pyramid.hpp"

namespace s2vk {

/// One way in which a distorted picture may lie on its reference, and how well that fits.
struct Fit {
    S2vkArea placement;
    double misfit;   ///< The variance of their difference, over the area that they share.
    double contrast; ///< That of the pictures themselves there.
};

/// Tries placements of one picture on another.
class PlacementSearch {
public:
    PlacementSearch(const HostPicture& reference, const HostPicture& distorted);

    [[nodiscard]] Fit at(const S2vkArea& placement) const;

    /// The best placement of about that size in which, along each axis, one picture holds the
    /// other. Of equals, the centred one.
    [[nodiscard]] Fit best_of_size(Size size) const;

    /// The best that can be reached from `start` with each edge free to move.
    [[nodiscard]] Fit best_near(const S2vkArea& start) const;

    /// Two pixels of whichever picture has the larger ones: more than a scaler's own shift.
    [[nodiscard]] int leeway(const S2vkArea& placement) const;

    /// The best of the placements that far from this one, if there are any.
    [[nodiscard]] std::optional<Fit> best_beside(const S2vkArea& placement) const;

private:
    [[nodiscard]] Fit measure(const S2vkArea& placement, int level, int samples_a_side) const;
    [[nodiscard]] bool is_nested(const S2vkArea& placement) const;
    [[nodiscard]] Fit survey(Size size, int level) const;
    [[nodiscard]] Fit descend(const S2vkArea& start, std::span<const S2vkArea> moves,
                              int level) const;
    [[nodiscard]] Fit evened(const Fit& found) const;

    Pyramid reference_;
    Pyramid distorted_;
};

inline S2vkArea centered(Size size, Size reference) {
    return {(reference.width - size.width) / 2, (reference.height - size.height) / 2, size.width,
            size.height};
}

} // namespace s2vk
