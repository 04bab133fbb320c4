#include "report/statistics.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "ssimulacra2_vk_log.h"

namespace s2vk {
namespace {

// Expected values: NumPy's mean, std and percentile, and scipy.stats.hmean.
TEST(Statistics, MatchNumPy) {
    std::vector<double> scores(45);
    for (size_t i = 0; i < scores.size(); ++i) {
        scores[i] = 20 + static_cast<double>(i * i * 7 % 101) * 0.75;
    }
    const Statistics statistics(scores);
    EXPECT_NEAR(statistics["min"], 20.0, 1e-8);
    EXPECT_NEAR(statistics["max"], 94.25, 1e-8);
    EXPECT_NEAR(statistics["mean"], 57.95, 1e-8);
    EXPECT_NEAR(statistics["harmonic_mean"], 48.184138662, 1e-8);
    EXPECT_NEAR(statistics["median"], 58.25, 1e-8);
    EXPECT_NEAR(statistics["stddev"], 21.583790214, 1e-8);
    EXPECT_NEAR(statistics["p1"], 20.66, 1e-8);
    EXPECT_NEAR(statistics["p5"], 22.85, 1e-8);
    EXPECT_NEAR(statistics["p25"], 41.75, 1e-8);
    EXPECT_NEAR(statistics["p75"], 74.75, 1e-8);
    EXPECT_NEAR(statistics["p95"], 90.35, 1e-8);
    EXPECT_NEAR(statistics["worst5_mean"], 21.25, 1e-8);
}

TEST(Statistics, OneScoreIsEveryFigureButTheSpread) {
    const Statistics statistics({42.5});
    for (const std::string_view name : statistic_names) {
        EXPECT_DOUBLE_EQ(statistics[name], name == "stddev" ? 0 : 42.5) << name;
    }
}

TEST(Statistics, AreUndefinedWithoutScores) {
    for (const char* name : statistic_names) {
        EXPECT_TRUE(std::isnan(Statistics({})[name])) << name;
    }
}

TEST(Statistics, HarmonicMeanNeedsPositiveScores) {
    EXPECT_TRUE(std::isnan(Statistics({50, 0})["harmonic_mean"]));
    EXPECT_TRUE(std::isnan(Statistics({50, -3})["harmonic_mean"]));
    EXPECT_EQ(Statistics({50, -3})["min"], -3);
}

TEST(Statistics, AreNamedInAnyLetterCase) {
    EXPECT_STREQ(s2vk_statistic_name(s2vk_find_statistic("Harmonic_MEAN")), "harmonic_mean");
    EXPECT_EQ(s2vk_find_statistic("average"), -1);
    EXPECT_EQ(s2vk_statistic_name(statistic_names.size()), nullptr);
    EXPECT_THROW(std::ignore = Statistics({1})["average"], Error);
}

} // namespace
} // namespace s2vk
