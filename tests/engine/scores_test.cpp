#include <random>
#include <thread>

#include "engine/routes.hpp"
#include "support/scalar_model.hpp"

namespace s2vk::test {
namespace {

using Scores = EveryRoute;
INSTANTIATE_TEST_SUITE_P(, Scores, ::testing::Values(on_cpu, from_host_xyb, on_gpu),
                         ::testing::PrintToStringParamName());

double model_score(const TestPicture& reference, const TestPicture& distorted,
                   float background = 0) {
    return model::score(model::srgb_to_linear(reference, background),
                        model::srgb_to_linear(distorted, background));
}

TEST_P(Scores, AreLibjxls) {
    Session session(settings_, Pair(check_values[3]).inputs());
    for (const CheckValue& check : check_values) {
        EXPECT_NEAR(Pair(check).score(session), check.libjxl_score, 1e-5) << check.width;
    }
}

TEST_P(Scores, FollowTheFormulaInTheFastMode) {
    settings_.mode = S2VK_MODE_FAST;
    Session session(settings_, Pair(check_values[3]).inputs());
    for (const CheckValue& check : {check_values[1], check_values[4], check_values[5]}) {
        EXPECT_NEAR(Pair(check).score(session), check.formula_score, 0.05) << check.width;
    }
}

TEST_P(Scores, AreExactly100ForIdenticalPicturesAndRepeatExactly) {
    const Pair pair(named_format("yuv420p", 321, 241));
    Session session(settings_, pair.inputs());
    EXPECT_EQ(session.score(submission_of(pair.distorted.picture(), pair.distorted.picture())),
              100);
    EXPECT_EQ(session.score(pair.submission()), pair.score(settings_));
}

TEST_P(Scores, AreTheModelsAtAnySizeStrideThreadCountAndBatchSize) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): seeded on purpose
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % (high - low + 1));
    };
    for (int round = 0; round < 8; ++round) {
        // Most have all six scales, as each smaller count of them needs a pipeline of its own.
        const int least = round < 2 ? 8 : 113;
        const S2vkFormat format = named_format("rgb24", between(least, 200), between(least, 200));
        settings_.threads = between(1, 5);
        settings_.batch_size = between(1, 4);
        SCOPED_TRACE(::testing::Message() << format.width << "x" << format.height);

        std::vector<Pair> pairs;
        for (int count = between(1, 6); count > 0; --count) {
            pairs.emplace_back(format, random(), 0.01 * count,
                               Strides{between(0, 9), between(0, 1) == 1});
        }
        Session session(settings_, pair_of(format, format));
        std::vector<S2vkResult> results;
        for (const Pair& pair : pairs) {
            while (!session.submit(pair.submission())) {
                results.push_back(session.receive());
            }
        }
        std::ranges::copy(session.drain(), std::back_inserter(results));
        ASSERT_EQ(results.size(), pairs.size());
        for (size_t i = 0; i < pairs.size(); ++i) {
            EXPECT_NEAR(results[i].scores[0].score,
                        model_score(pairs[i].reference, pairs[i].distorted), 1e-5);
        }
    }
}

TEST_P(Scores, AreTheModelsAtTheLongestSides) {
    for (const Size size : {Size{S2VK_MAX_SIDE, S2VK_MIN_SIDE}, {S2VK_MIN_SIDE, S2VK_MAX_SIDE}}) {
        const Pair pair(named_format("rgb24", size.width, size.height));
        EXPECT_NEAR(pair.score(settings_), model_score(pair.reference, pair.distorted), 1e-5);
    }
}

TEST_P(Scores, AreTheModelsOnFlatPictures) {
    // Adding one value over and over is the worst case for float32 sums.
    Pair pair(named_format("rgb24", 128, 2160));
    pair.reference.fill([](int c, int, int) { return 40 + 30 * c; });
    pair.distorted.fill([](int c, int, int) { return 140 - 30 * c; });
    EXPECT_NEAR(pair.score(settings_), model_score(pair.reference, pair.distorted), 1e-5);
}

TEST_P(Scores, TakeTheWorseBackgroundWhereTheReferenceHasAlpha) {
    const Pair pair(named_format("rgba", 130, 120));
    EXPECT_NEAR(pair.score(settings_),
                std::min(model_score(pair.reference, pair.distorted, 0.1F),
                         model_score(pair.reference, pair.distorted, 0.9F)),
                1e-5);
}

TEST_P(Scores, OfSeveralInputsAreThoseOfEachAlone) {
    const Pair first(named_format("yuv420p", 160, 120));
    const TestPicture second = scene_picture(named_format("yuv420p", 80, 60), 1, 0.05);
    const S2vkSubmission second_alone = submission_of(first.reference.picture(), second.picture());
    const double expected =
        Session(on_cpu.settings(), pair_of(first.reference.format(), second.format()))
            .score(second_alone);

    S2vkInputs inputs = first.inputs();
    inputs.distorted[inputs.distorted_count++] = second.format();
    Session session(settings_, inputs);
    S2vkSubmission submission = first.submission();
    submission.distorted[1] = second.picture();
    session.submit(submission);
    submission.distorted[0] = {};
    session.submit(submission);

    const S2vkResult both = session.receive();
    EXPECT_NEAR(both.scores[0].score, first.score(on_cpu.settings()), 1e-5);
    EXPECT_NEAR(both.scores[1].score, expected, 1e-5);
    const S2vkResult one = session.receive();
    EXPECT_FALSE(one.scores[0].scored);
    EXPECT_EQ(one.scores[1].score, both.scores[1].score);
}

TEST_P(Scores, OfFourContextsAtOnceAreThoseOfOneAlone) {
    const Pair pair(named_format("yuv420p", 160, 120));
    const double alone = pair.score(settings_);
    std::array<double, 4> scores{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(scores.size());
        for (double& score : scores) {
            threads.emplace_back([&] { score = pair.score(settings_); });
        }
    }
    EXPECT_THAT(scores, ::testing::Each(alone));
}

TEST_P(Scores, ComeWithAHeatMapThatIsBrightWhereThePicturesDiffer) {
    constexpr Size size{150, 130};
    Pair pair(named_format("yuv420p", size.width, size.height), 1, 0);
    for (int i = 0; i < 100; ++i) {
        pair.distorted.set_code(0, 120 + i % 10, 20 + i / 10, i % 3 * 100);
    }
    const auto draw = [&](S2vkSettings settings) {
        std::vector<uint8_t> rgb(3 * size.width * size.height);
        S2vkSubmission submission = pair.submission();
        submission.heat_map = rgb.data();
        submission.heat_map_stride = 3 * size.width;
        settings.heat_map = 1;
        Session(settings, pair.inputs()).score(submission);
        return rgb;
    };
    const std::vector<uint8_t> map = draw(settings_);
    const auto red_at = [&](int x, int y) { return map[3 * (y * size.width + x)]; };
    EXPECT_GT(red_at(125, 25), red_at(10, 120) + 100);
    EXPECT_TRUE(std::ranges::equal(map, draw(on_cpu.settings()),
                                   [](int a, int b) { return std::abs(a - b) <= 3; }));
}

} // namespace
} // namespace s2vk::test
