#pragma once

#include "analysis/bootstrap.hpp"
#include "analysis/study.hpp"

namespace s2vk {

/// One encode's scores less another's, on the reference frames that both were scored against.
struct Difference {
    size_t frames = 0;
    double mean = NAN;
    double won = NAN; // shares of the frames, from 0 to 1; the rest are ties
    double lost = NAN;
    std::optional<ConfidenceInterval> interval;
};

Difference difference(const Encode& first, const Encode& second);

struct Contest {
    size_t first = 0; // indices of encodes
    size_t second = 0;
    Difference difference;
};

/// Each encode against the one nearest in bitrate, of another group where there is one.
std::vector<Contest> nearest_contests(const Study& study);

} // namespace s2vk
