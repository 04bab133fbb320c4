#pragma once

#include "pairing/pairer.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// The user's tags; negative where the file's hold.
struct ColorOverrides {
    int transfer = -1;
    int primaries = -1;

    /// Either of them also replaces a profile.
    [[nodiscard]] S2vkFormat applied(S2vkFormat format) const;
};

/// The options of a request that bear on stills. The request must outlive them.
struct StillOptions {
    explicit StillOptions(const ScoreRequest& request);

    S2vkSettings engine; ///< With all the threads that there are to use.
    S2vkAlign align;
    pairing::Settings pairing; ///< For animations.
    ColorOverrides color;
    ColorOverrides reference_color;
};

} // namespace s2vk
