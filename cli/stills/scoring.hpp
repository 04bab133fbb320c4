#pragma once

#include "report/json.hpp"
#include "stills/options.hpp"
#include "stills/pairs.hpp"

namespace s2vk {

struct StillScore {
    S2vkScore score{}; ///< An animation's mean.
    int64_t frames = 0;
    int64_t bytes = 0;  ///< Of the whole file.
    int64_t pixels = 0; ///< Of the reference, over all frames.
    Json setup;         ///< How it was read and scored, as a log's settings say it.
    std::vector<std::string> notes;
    std::string failure; ///< Empty where there is a score.

    [[nodiscard]] double bits_per_pixel() const { return 8.0 * bytes / pixels; }
};

/// Reads and scores pairs side by side, and gives a score for each. One failure stops no other.
std::vector<StillScore> score_stills(const StillOptions& options, std::span<const StillPair> pairs);

} // namespace s2vk
