#pragma once

#include <span>

#include "analysis/bd_rate.hpp"

namespace s2vk {

/// The indices of the points on the upper convex hull of score over rate, by rising rate, from the
/// cheapest point to the best. Every rate must be a number.
std::vector<size_t> convex_hull(std::span<const RatePoint> points);

/// Where the curve of `next` overtakes that of `last`, between a point of each. Where the curves
/// do not show that, it is `to`.
RatePoint overtaking(const std::vector<RatePoint>& last, const std::vector<RatePoint>& next,
                     RatePoint from, RatePoint to);

} // namespace s2vk
