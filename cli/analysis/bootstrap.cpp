#include "analysis/bootstrap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "report/statistics.hpp"

namespace s2vk {
namespace {

// Scores stay correlated for whole scenes, so the blocks are as long as they can usefully be.
constexpr size_t blocks = 8;
constexpr size_t resamples = 1999;
constexpr size_t rank_of_95_percent = (resamples + 1) * 95 / 100 - 1;
constexpr uint64_t seed = 2;

/// The mean of the block that starts at each position, wrapping round, less the overall mean.
std::vector<double> block_deviations(std::span<const double> series, double centre, size_t length) {
    std::vector<double> deviations(series.size());
    double block_mean = mean(series.first(length)) - centre;
    for (size_t start = 0; start < series.size(); ++start) {
        deviations[start] = block_mean;
        block_mean += (series[(start + length) % series.size()] - series[start]) /
                      static_cast<double>(length);
    }
    return deviations;
}

} // namespace

// A circular block bootstrap of the t statistic. Percentiles of the resampled means themselves
// would give intervals that are too narrow with so few blocks.
std::optional<ConfidenceInterval> mean_interval(std::span<const double> series) {
    if (series.size() < fewest_values_for_interval) {
        return std::nullopt;
    }
    const double centre = mean(series);
    const size_t length = series.size() / blocks;
    const std::vector<double> deviations = block_deviations(series, centre, length);
    // Where nearly all values are equal, so are all the blocks of some resamples.
    const double least_spread = standard_deviation(deviations) / 4;
    const auto spread_of = [least_spread](std::span<const double> block_means) {
        return std::max(standard_deviation(block_means), least_spread);
    };

    std::array<double, blocks> drawn{};
    std::mt19937_64 random(seed); // NOLINT(bugprone-random-generator-seed): results must repeat
    std::vector<double> ratios(resamples);
    for (double& ratio : ratios) {
        std::ranges::generate(drawn, [&] { return deviations[random() % deviations.size()]; });
        ratio = least_spread > 0 ? std::abs(mean(drawn)) / spread_of(drawn) : 0;
    }
    std::ranges::nth_element(ratios, ratios.begin() + rank_of_95_percent);

    std::array<double, blocks> observed{};
    for (size_t block = 0; block < blocks; ++block) {
        observed[block] = deviations[block * series.size() / blocks];
    }
    const double reach = ratios[rank_of_95_percent] * spread_of(observed);
    return ConfidenceInterval{centre - reach, centre + reach};
}

} // namespace s2vk
