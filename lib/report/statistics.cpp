#include "report/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "base/error.hpp"
#include "base/integer.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

/// Interpolates between ranks, as NumPy and spreadsheets do.
double percentile(std::span<const double> sorted, double percent) {
    const double rank = percent / 100 * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<size_t>(rank);
    const size_t above = std::min(below + 1, sorted.size() - 1);
    return std::lerp(sorted[below], sorted[above], rank - static_cast<double>(below));
}

double harmonic_mean(std::span<const double> sorted) {
    if (sorted.front() <= 0) {
        return NAN;
    }
    double reciprocals = 0;
    for (const double score : sorted) {
        reciprocals += 1 / score;
    }
    return static_cast<double>(sorted.size()) / reciprocals;
}

} // namespace

std::optional<int> find_statistic(std::string_view name) {
    const auto* found = std::ranges::find(statistic_names, lower_case(name));
    if (found == statistic_names.end()) {
        return std::nullopt;
    }
    return static_cast<int>(found - statistic_names.begin());
}

double mean(std::span<const double> values) {
    return values.empty() ? NAN
                          : std::accumulate(values.begin(), values.end(), 0.0) /
                                static_cast<double>(values.size());
}

double standard_deviation(std::span<const double> values) {
    const double centre = mean(values);
    double squares = 0;
    for (const double value : values) {
        squares += (value - centre) * (value - centre);
    }
    return std::sqrt(squares / static_cast<double>(values.size()));
}

Statistics::Statistics(std::vector<double> scores) {
    if (scores.empty()) {
        values_.fill(NAN);
        return;
    }
    std::ranges::sort(scores);
    values_ = {scores.front(),         scores.back(),
               mean(scores),           harmonic_mean(scores),
               percentile(scores, 50), standard_deviation(scores),
               percentile(scores, 1),  percentile(scores, 5),
               percentile(scores, 25), percentile(scores, 75),
               percentile(scores, 95), mean(std::span(scores).first(divide_up(scores.size(), 20)))};
}

double Statistics::operator[](std::string_view name) const {
    const auto index = find_statistic(name);
    if (!index) {
        throw Error(S2VK_ERROR_INVALID, "there is no statistic named '" + std::string(name) + "'");
    }
    return values_[*index];
}

} // namespace s2vk
