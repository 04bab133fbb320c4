#pragma once

#include "analysis/study.hpp"
#include "session/scorer.hpp"

namespace s2vk {

struct Spot {
    int x = 0;
    int y = 0;
};

/// What the viewer has of one input on one frame. Places are in the reference's pixels.
struct Rendering {
    S2vkArea area{};
    std::string picture; ///< A lossless WebP file of the area.
    bool has_alpha = false;
    std::string heat_map{}; ///< A lossy one; empty for the reference, and without it.
    std::optional<Spot> hottest{};
};

/// As much of the reference as lies in `window`.
Rendering render_reference(const Study& study, const Picture& reference, const S2vkArea& window);

/// Scores the pair again for its heat map, and gives nothing unless that is the logged score.
/// Without a reference it can only be drawn.
std::optional<Rendering> render_encode(const Study& study, const Encode& encode,
                                       const Sample& sample, const Picture& picture,
                                       const Picture* reference, const S2vkArea& window);

} // namespace s2vk
