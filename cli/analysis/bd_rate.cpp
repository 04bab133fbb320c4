#include "analysis/bd_rate.hpp"

#include <algorithm>
#include <cmath>

#include "report/text.hpp"

namespace s2vk {
namespace {

struct Step {
    double width;
    double slope;
};

/// Fritsch and Butland's weighted harmonic mean.
double inner_slope(Step left, Step right) {
    const double left_weight = 2 * right.width + left.width;
    const double right_weight = right.width + 2 * left.width;
    return (left_weight + right_weight) / (left_weight / left.slope + right_weight / right.slope);
}

/// The slope of the parabola through the outer three points, kept from turning back.
double end_slope(Step outer, Step inner) {
    return std::max(0.0,
                    ((2 * outer.width + inner.width) * outer.slope - outer.width * inner.slope) /
                        (outer.width + inner.width));
}

std::string point_text(RatePoint point) {
    return fixed(point.score, 2) + " at " + fixed(point.rate, 0) + " kb/s";
}

std::string range_text(const std::string& name, const RateCurve& curve) {
    return name + " scores " + fixed(curve.lowest_score(), 2) + " to " +
           fixed(curve.highest_score(), 2);
}

} // namespace

std::string RateCurve::fault(std::vector<RatePoint> points) {
    const auto usable = [](RatePoint point) { return point.rate > 0; };
    if (!std::ranges::all_of(points, usable)) {
        return "has an encode with no bitrate";
    }
    if (points.size() < 2) {
        return "has fewer than two encodes";
    }
    std::ranges::sort(points, {}, &RatePoint::rate);
    const auto turn = std::ranges::adjacent_find(points, [](RatePoint lower, RatePoint higher) {
        return higher.score <= lower.score || higher.rate <= lower.rate;
    });
    if (turn != points.end()) {
        return "is not monotonic: it scores " + point_text(turn[0]) + " and " + point_text(turn[1]);
    }
    return {};
}

RateCurve::RateCurve(std::vector<RatePoint> points) {
    std::ranges::sort(points, {}, &RatePoint::score);
    for (const RatePoint point : points) {
        scores_.push_back(point.score);
        log_rates_.push_back(std::log(point.rate));
    }
    const auto step = [this](size_t from) {
        const double width = scores_[from + 1] - scores_[from];
        return Step{width, (log_rates_[from + 1] - log_rates_[from]) / width};
    };
    const size_t last = points.size() - 1;
    slopes_.assign(points.size(), step(0).slope);
    if (last > 1) {
        for (size_t i = 1; i < last; ++i) {
            slopes_[i] = inner_slope(step(i - 1), step(i));
        }
        slopes_.front() = end_slope(step(0), step(1));
        slopes_.back() = end_slope(step(last - 1), step(last - 2));
    }
}

double RateCurve::log_rate(double score) const {
    const auto next = std::upper_bound(scores_.begin() + 1, scores_.end() - 1, score);
    const auto i = static_cast<size_t>(next - scores_.begin()) - 1;
    const double width = scores_[i + 1] - scores_[i];
    const double t = (score - scores_[i]) / width;
    return std::lerp(log_rates_[i], log_rates_[i + 1], t * t * (3 - 2 * t)) +
           width * t * (1 - t) * (slopes_[i] * (1 - t) - slopes_[i + 1] * t);
}

// Simpson's rule is exact on each cubic piece.
double RateCurve::integral(double from_score, double to_score) const {
    double sum = 0;
    for (size_t i = 0; i + 1 < scores_.size(); ++i) {
        const double low = std::max(from_score, scores_[i]);
        const double high = std::min(to_score, scores_[i + 1]);
        if (low < high) {
            sum += (high - low) / 6 *
                   (log_rate(low) + 4 * log_rate((low + high) / 2) + log_rate(high));
        }
    }
    return sum;
}

std::variant<BdRate, std::string> bd_rate(const NamedPoints& anchor, const NamedPoints& tested) {
    for (const NamedPoints* curve : {&anchor, &tested}) {
        if (const std::string fault = RateCurve::fault(curve->points); !fault.empty()) {
            return curve->name + " " + fault;
        }
    }
    const RateCurve base(anchor.points);
    const RateCurve other(tested.points);
    const double low = std::max(base.lowest_score(), other.lowest_score());
    const double high = std::min(base.highest_score(), other.highest_score());
    if (low >= high) {
        return "the curves do not overlap: " + range_text(anchor.name, base) + " and " +
               range_text(tested.name, other);
    }
    const double mean_gap = (other.integral(low, high) - base.integral(low, high)) / (high - low);
    const auto percent_at = [&](double score) {
        return 100 * std::expm1(other.log_rate(score) - base.log_rate(score));
    };
    return BdRate{100 * std::expm1(mean_gap), low, high, percent_at(low), percent_at(high)};
}

} // namespace s2vk
