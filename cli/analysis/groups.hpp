#pragma once

#include "analysis/bd_rate.hpp"
#include "analysis/study.hpp"

namespace s2vk {

/// From this point up, another height gives the best score for the bits.
struct SwitchPoint {
    int from_height = 0;
    int to_height = 0;
    RatePoint point;
};

/// One encoder's encodes of a clip.
struct Group {
    NamedPoints curve;        ///< Of several heights, only the points on their convex hull.
    std::vector<size_t> hull; ///< The study's encodes on that hull; empty for one height.
    std::vector<SwitchPoint> switch_points;
};

/// The study's anchor is first, if it has encodes there.
std::vector<Group> groups_of(const Study& study);

std::vector<NamedPoints> curves_of(std::span<const Group> groups);

} // namespace s2vk
