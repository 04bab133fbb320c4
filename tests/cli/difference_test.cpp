#include <random>

#include <gtest/gtest.h>

#include "analysis/contests.hpp"

namespace s2vk {
namespace {

struct Simulation {
    const char* name;
    size_t frames;
    double correlation;  // of a frame with the one before
    double scene_length; // mean frames between jumps of the level; 0 for none
};

std::ostream& operator<<(std::ostream& stream, const Simulation& simulation) {
    return stream << simulation.name;
}

/// Its expected mean is 0.
std::vector<double> simulate(const Simulation& simulation, std::mt19937& random) {
    std::normal_distribution<double> normal;
    std::uniform_real_distribution<double> uniform;
    const double fresh_share = std::sqrt(1 - simulation.correlation * simulation.correlation);
    const bool has_scenes = simulation.scene_length > 0;
    double noise = normal(random);
    double level = normal(random);
    std::vector<double> series(simulation.frames);
    for (size_t frame = 0; frame < series.size(); ++frame) {
        noise = simulation.correlation * noise + fresh_share * normal(random);
        level = uniform(random) * simulation.scene_length < 1 ? normal(random) : level;
        const double frame_type = frame % 4 == 0 ? 3 : -1;
        series[frame] = noise + (has_scenes ? level + frame_type : 0);
    }
    return series;
}

class Coverage : public testing::TestWithParam<Simulation> {};

TEST_P(Coverage, IsAbout95Percent) {
    constexpr int trials = 1000;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): tests must repeat
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const ConfidenceInterval interval =
            mean_interval(simulate(GetParam(), random)).value_or(ConfidenceInterval{1, 1});
        covered += interval.low <= 0 && interval.high >= 0 ? 1 : 0;
    }
    RecordProperty("covered", covered);
    EXPECT_NEAR(100.0 * covered / trials, 95, 2.5);
}

INSTANTIATE_TEST_SUITE_P(ConfidenceInterval, Coverage,
                         testing::Values(Simulation{"independent", 100, 0, 0},
                                         Simulation{"short_clip", 240, 0.7, 0},
                                         Simulation{"strong", 1000, 0.9, 0},
                                         Simulation{"very_strong", 4000, 0.98, 0},
                                         Simulation{"scenes_and_frame_types", 4000, 0.5, 50}),
                         testing::PrintToStringParamName());

TEST(ConfidenceInterval, RepeatsAndNeedsEnoughFrames) {
    std::vector<double> series(fewest_values_for_interval, 2.5);
    EXPECT_EQ(mean_interval(series).value_or(ConfidenceInterval{}).low, 2.5);
    series[3] = 9;
    const ConfidenceInterval interval = mean_interval(series).value_or(ConfidenceInterval{});
    EXPECT_LT(interval.low, 2.5);
    EXPECT_LT(interval.high, 9);
    EXPECT_EQ(mean_interval(series).value_or(ConfidenceInterval{}).high, interval.high);
    series.pop_back();
    EXPECT_FALSE(mean_interval(series));
}

TEST(Difference, TakesOnlyReferenceFramesThatBothHave) {
    Encode every;
    every.samples = {{0, 0, 0, 70}, {1, 1, 0, 0}, {2, 2, 0, 60}, {3, 4, 0, 50}, {4, 6, 0, 40}};
    Encode sparse;
    sparse.samples = {{0, 0, 0, 60}, {1, 2, 0, 62}, {2, 4, 0, 50}, {3, 5, 0, 0}, {4, 6, 0, 36}};
    const Difference gap = difference(every, sparse);
    EXPECT_EQ(gap.frames, 4);
    EXPECT_EQ(gap.mean, 3);
    EXPECT_EQ(gap.won, 0.5);
    EXPECT_EQ(gap.lost, 0.25);
}

} // namespace
} // namespace s2vk
