#pragma once

#include <array>
#include <span>

#include "metric/plan.hpp"

namespace s2vk {

/// Sums over a plane of each map and of its fourth power, by MapKind. Those that have no weight
/// may be left at zero.
struct PlaneSums {
    std::array<double, map_count> first{};
    std::array<double, map_count> fourth{};

    bool operator==(const PlaneSums&) const = default;
};

/// `sums` has an entry for each of the plan's planes. Throws if they give no finite score.
S2vkScore score(const Plan& plan, std::span<const PlaneSums> sums);

/// The score of a sum of weighted norms. It falls as the sum rises.
double score_of_error(double error);

/// The weighted 4-norm of one map.
double weighted_fourth_norm(const PlanePlan& plane, const PlaneSums& sums, int map);

} // namespace s2vk
