#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace s2vk {

inline constexpr std::array statistic_names{"min",    "max",    "mean", "harmonic_mean",
                                            "median", "stddev", "p1",   "p5",
                                            "p25",    "p75",    "p95",  "worst5_mean"};

/// The index in statistic_names of a name in any letter case.
std::optional<int> find_statistic(std::string_view name);

/// NaN for no values.
double mean(std::span<const double> values);

/// Of the values themselves, not of a population that they sample.
double standard_deviation(std::span<const double> values);

/// The pooled figures of a series of scores. One that is undefined is NaN.
class Statistics {
public:
    explicit Statistics(std::vector<double> scores);

    /// Throws for a name that is not in statistic_names.
    [[nodiscard]] double operator[](std::string_view name) const;

private:
    std::array<double, statistic_names.size()> values_{};
};

} // namespace s2vk
