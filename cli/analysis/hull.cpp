#include "analysis/hull.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace s2vk {

std::vector<size_t> convex_hull(std::span<const RatePoint> points) {
    std::vector<size_t> by_rate(points.size());
    std::iota(by_rate.begin(), by_rate.end(), 0);
    std::ranges::sort(by_rate, {}, [&](size_t index) {
        return std::pair(points[index].rate, -points[index].score);
    });
    const auto slope = [&](size_t from, size_t to) {
        return (points[to].score - points[from].score) / (points[to].rate - points[from].rate);
    };
    std::vector<size_t> hull;
    for (const size_t next : by_rate) {
        if (!hull.empty() && points[next].score <= points[hull.back()].score) {
            continue;
        }
        while (hull.size() > 1 && slope(hull.end()[-2], hull.back()) < slope(hull.back(), next)) {
            hull.pop_back();
        }
        hull.push_back(next);
    }
    return hull;
}

RatePoint overtaking(const std::vector<RatePoint>& last, const std::vector<RatePoint>& next,
                     RatePoint from, RatePoint to) {
    if (!RateCurve::fault(last).empty() || !RateCurve::fault(next).empty()) {
        return to;
    }
    const RateCurve behind(last);
    const RateCurve ahead(next);
    const auto has_overtaken = [&](double score) {
        return ahead.log_rate(score) <= behind.log_rate(score);
    };
    double low = std::max(from.score, ahead.lowest_score());
    double high = std::min(to.score, behind.highest_score());
    if (low > high || !has_overtaken(high)) {
        return to;
    }
    while (high - low > 1e-6) {
        const double middle = (low + high) / 2;
        (has_overtaken(middle) ? high : low) = middle;
    }
    return {std::exp(ahead.log_rate(high)), high};
}

} // namespace s2vk
