#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "target/search.hpp"
#include "target/stretches.hpp"

namespace s2vk::test {
namespace {

/// Scores fall along the list, and sizes with them.
std::vector<double> random_curve(std::mt19937& random) {
    std::uniform_real_distribution<double> unit;
    std::vector<double> scores(1 + random() % 60);
    const double steepness = 0.15 * unit(random);
    double loss = 3 + 20 * unit(random);
    for (double& score : scores) {
        loss *= 1 + steepness * (0.5 + unit(random));
        score = 100 - loss;
    }
    return scores;
}

void run_search(Search& search, const std::vector<double>& scores) {
    for (auto setting = search.next(); setting && !search.is_settled(); setting = search.next()) {
        const double score = scores.at(*setting);
        search.add(*setting, score, std::llround(1e12 / (100 - score)));
    }
}

TEST(Search, MeetsTheGoalInFewTrialsWhicheverWayTheSettingsRun) {
    int trials = 0;
    constexpr int rounds = 2000;
    for (int seed = 0; seed < rounds; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        std::vector<double> scores = random_curve(random);
        const Goal goal{40.0 + random() % 55, seed % 3 == 0 ? 0.0 : 1.0};
        const auto reaching =
            std::ranges::count_if(scores, [&](double s) { return s >= goal.score; });
        const double tightest = scores[std::max<ptrdiff_t>(reaching - 1, 0)];
        if (seed % 2 == 1) {
            std::ranges::reverse(scores);
        }
        Search search(static_cast<int>(scores.size()), goal, nullptr);
        run_search(search, scores);
        ASSERT_EQ(search.passed().has_value(), reaching > 0);
        const double found = scores[search.passed().value_or(search.best())];
        ASSERT_TRUE(found == tightest ||
                    (found >= goal.score && found <= goal.score + goal.tolerance));
        ASSERT_LE(search.trials(), 11);
        trials += search.trials();
    }
    EXPECT_LT(trials, 4 * rounds);
}

TEST(Search, NeedsOneTrialAfterATrueSampleAndCorrectsABiasedOne) {
    std::vector<double> scores(36);
    for (int crf = 0; crf < 36; ++crf) {
        scores[crf] = 101 - 6 * std::exp(0.08 * crf);
    }
    for (const auto& [bias, most_trials] : {std::pair{0.0, 1}, {3.0, 2}, {-4.0, 2}}) {
        std::vector<double> sampled = scores;
        std::ranges::transform(scores, sampled.begin(), [bias](double s) { return s + bias; });
        Search first(36, {70}, nullptr);
        run_search(first, sampled);
        Search sample(36, {70}, &first);
        run_search(sample, sampled);
        Search whole(36, {70}, &sample);
        run_search(whole, scores);
        EXPECT_EQ(whole.passed(), 20) << bias;
        EXPECT_LE(whole.trials(), most_trials) << bias;
    }
}

TEST(Representatives, WeighEachKindOfSceneByItsLength) {
    std::vector<Look> looks;
    for (const auto& [count, detail] : {std::pair{70, 1.0}, {3, 9.0}, {20, 4.0}, {7, 1.0}}) {
        looks.insert(looks.end(), count, {0.5, detail, 0, 0, 0});
    }
    std::map<double, int> weights;
    for (const Representative& chosen : representatives(looks, 8)) {
        weights[looks[chosen.stretch][1]] += chosen.weight;
    }
    EXPECT_THAT(weights, testing::ElementsAre(std::pair(1, 77), std::pair(4, 20), std::pair(9, 3)));
}

} // namespace
} // namespace s2vk::test
