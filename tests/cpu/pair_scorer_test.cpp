#include "cpu/pair_scorer.hpp"

#include <cmath>
#include <random>

#include "cpu/each_target.hpp"
#include "support/check_values.hpp"
#include "support/cpu_runs.hpp"

namespace s2vk::test {
namespace {

constexpr std::array both_modes = {S2VK_MODE_REFERENCE, S2VK_MODE_FAST};

Image linear_of(const TestPicture& picture) {
    return linear_image(conversion_of(picture.format()), picture);
}

TEST(PairScorer, GivesTheCheckValues) {
    for (const CheckValue& check : check_values) {
        const TestPicture reference = check_picture(check.width, check.height, 1);
        const TestPicture distorted = check_picture(check.width, check.height, check.step);
        const auto expect_libjxls_score = [&] {
            EXPECT_NEAR(Comparison(reference, distorted).score, check.libjxl_score, 1e-6);
        };
        // Emulated multiply-adds would take long on the largest.
        check.width > 1000 ? expect_libjxls_score() : on_each_target(expect_libjxls_score);
        EXPECT_NEAR(Comparison(reference, distorted, S2VK_MODE_FAST).score, check.formula_score,
                    0.002);
    }
}

/// The structure map depends on every bit of all five blurs.
void expect_the_models_structure_maps(const TestPicture& reference, const TestPicture& distorted) {
    const Conversion conversion = conversion_of(reference.format());
    const Plan plan = make_plan(conversion.output, S2VK_MODE_REFERENCE);
    const std::vector<Plane<float>> a = xyb_planes(conversion, plan, reference);
    const std::vector<Plane<float>> b = xyb_planes(conversion, plan, distorted);
    std::vector<Plane<float>> expected;
    for (size_t index = 0; index < plan.planes.size(); ++index) {
        Plane<float>& map = expected.emplace_back(a[index].size);
        if (plan.planes[index].structure) {
            std::ranges::copy(model::structure_map(a[index], b[index]).values, map.values.begin());
        }
    }
    const double score = model::score(linear_of(reference), linear_of(distorted));
    on_each_target([&] {
        const Comparison pair(reference, distorted);
        for (size_t index = 0; index < expected.size(); ++index) {
            ASSERT_EQ(first_difference(pair.structure[index], expected[index]), "") << index;
        }
        EXPECT_NEAR(pair.score, score, 5e-6);
    });
}

TEST(PairScorer, GivesTheScalarModelsBitsAtAnySize) {
    std::mt19937 random(11); // NOLINT(bugprone-random-generator-seed): tests must repeat
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    std::vector<Size> sizes = {{8, 8},   {15, 16}, {16, 12},   {19, 19},  {64, 13},
                               {71, 28}, {72, 29}, {128, 128}, {8, 1000}, {16384, 8}};
    for (int round = 0; round < 20; ++round) {
        sizes.push_back({8 + below(200), 8 + below(150)});
    }
    for (const Size size : sizes) {
        SCOPED_TRACE(testing::Message() << size.width << "x" << size.height);
        const S2vkFormat format =
            named_format(below(2) ? "yuv420p" : "rgb48", size.width, size.height);
        const uint32_t seed = below(1000);
        expect_the_models_structure_maps(
            scene_picture(format, seed, 0, {below(9), below(2) == 1}),
            scene_picture(format, seed, std::ldexp(0.1, -below(6)), {below(9), false}));
    }
}

TEST(PairScorer, FastModeFollowsTheFormulaInFloat64) {
    for (const Size size : {Size{8, 8}, Size{37, 21}, Size{100, 64}, Size{321, 241}}) {
        const S2vkFormat format = named_format("yuv420p10", size.width, size.height);
        const TestPicture reference = scene_picture(format, 5);
        for (const double noise : {0.001, 0.01, 0.2}) {
            const TestPicture distorted = scene_picture(format, 5, noise);
            const double expected =
                model::formula_score(linear_of(reference), linear_of(distorted));
            on_each_target([&] {
                EXPECT_NEAR(Comparison(reference, distorted, S2VK_MODE_FAST).score, expected, 0.005)
                    << size.width << " wide, noise " << noise;
            });
        }
    }
}

TEST(PairScorer, GivesExactly100ForEqualPicturesAndAFiniteScoreForAnyCodes) {
    for (auto [name, format] : all_formats(75, 41)) {
        for (const int transfer : {1, 8, 16, 18}) {
            format.transfer = transfer;
            format.primaries = 9;
            const TestPicture picture = extreme_picture(format, 1);
            for (const S2vkMode mode : both_modes) {
                SCOPED_TRACE(testing::Message() << name << ", transfer " << transfer);
                EXPECT_EQ(Comparison(picture, picture, mode).score, 100);
                EXPECT_LT(Comparison(picture, extreme_picture(format, 2), mode).score, 50);
            }
        }
    }
}

TEST(PairScorer, SeesNoDifferenceBetweenLayoutsOfTheSameCodes) {
    const TestPicture reference = scene_picture(named_format("yuv420p", 90, 50), 3, 0.1);
    for (const char* name : {"nv12", "yuv420p10", "p010"}) {
        TestPicture copy(named_format(name, 90, 50));
        copy.fill([&](int component, int x, int y) {
            return reference.code(component, x, y) << (copy.format().components[0].depth - 8);
        });
        EXPECT_EQ(Comparison(reference, copy).score, 100) << name;
    }
}

TEST(PairScorer, ScoresManyPicturesAsItScoresEachAlone) {
    const TestPicture reference = scene_picture(named_format("yuv444p", 192, 120), 4);
    std::vector<TestPicture> distorted;
    std::vector<Conversion> conversions;
    std::vector<S2vkPicture> pictures;
    for (int index = 0; index < S2VK_MAX_DISTORTED; ++index) {
        const S2vkFormat format = all_formats(96 + 16 * index, 60 + 10 * index)[index].format;
        pictures.push_back(distorted.emplace_back(scene_picture(format, 4, 0.01)).picture());
        conversions.push_back(conversion_of(format, {192, 120}));
    }
    std::vector<Source> sources(distorted.size());
    for (size_t index = 0; index < distorted.size(); ++index) {
        sources[index] = {&conversions[index], &pictures[index]};
    }
    const Conversion conversion = conversion_of(reference.format());
    const S2vkPicture picture = reference.picture();
    for (const S2vkMode mode : both_modes) {
        const Plan plan = make_plan(conversion.output, mode);
        const auto together = PairScorer().compare(plan, {&conversion, &picture}, sources, 0);
        for (size_t index = 0; index < distorted.size(); ++index) {
            EXPECT_EQ(together[index], Comparison(reference, distorted[index], mode).sums) << index;
        }
    }
}

} // namespace
} // namespace s2vk::test
