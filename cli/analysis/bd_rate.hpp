#pragma once

#include <string>
#include <variant>
#include <vector>

namespace s2vk {

struct RatePoint {
    double rate = 0;
    double score = 0;
};

/// The logarithm of the rate as a function of the score, by monotone cubic interpolation (PCHIP).
class RateCurve {
public:
    /// Why these points make no curve, or nothing if they do.
    static std::string fault(std::vector<RatePoint> points);

    /// Needs points without a fault, in any order.
    explicit RateCurve(std::vector<RatePoint> points);

    [[nodiscard]] double lowest_score() const { return scores_.front(); }
    [[nodiscard]] double highest_score() const { return scores_.back(); }
    [[nodiscard]] double log_rate(double score) const;
    [[nodiscard]] double integral(double from_score, double to_score) const;

private:
    std::vector<double> scores_;
    std::vector<double> log_rates_;
    std::vector<double> slopes_;
};

struct NamedPoints {
    std::string name;
    std::vector<RatePoint> points;
};

struct BdRate {
    double percent = 0; // negative: fewer bits than the anchor for the same score
    double lowest_score = 0;
    double highest_score = 0;
    double percent_at_lowest = 0;
    double percent_at_highest = 0;
};

/// The Bjøntegaard delta rate over the scores that both curves reach, or why there is none.
std::variant<BdRate, std::string> bd_rate(const NamedPoints& anchor, const NamedPoints& tested);

} // namespace s2vk
