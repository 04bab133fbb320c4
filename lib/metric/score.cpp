#include "metric/score.hpp"

#include <cmath>

#include "base/error.hpp"

namespace s2vk {

double score_of_error(double error) {
    double s = 0.9562382616834844 * error;
    s = 2.326765642916932 * s - 0.020884521182843837 * s * s + 6.248496625763138e-05 * s * s * s;
    return s > 0 ? 100 - 10 * std::pow(s, 0.6276336467831387) : 100;
}

double weighted_fourth_norm(const PlanePlan& plane, const PlaneSums& sums, int map) {
    return plane.weights.fourth[map] * std::sqrt(std::sqrt(sums.fourth[map] / plane.size.area()));
}

S2vkScore score(const Plan& plan, std::span<const PlaneSums> sums) {
    std::array<double, map_count> errors{};
    for (size_t index = 0; index < plan.planes.size(); ++index) {
        const PlanePlan& plane = plan.planes[index];
        for (int map = 0; map < map_count; ++map) {
            errors[map] += plane.weights.mean[map] * sums[index].first[map] / plane.size.area() +
                           weighted_fourth_norm(plane, sums[index], map);
        }
    }
    const double error = errors[map_structure] + errors[map_artifact] + errors[map_detail_loss];
    if (!std::isfinite(error)) {
        throw Error(S2VK_ERROR_INVALID, "the pictures' values are too extreme to have a score");
    }
    return {1, score_of_error(error), errors[map_structure], errors[map_artifact],
            errors[map_detail_loss]};
}

} // namespace s2vk
