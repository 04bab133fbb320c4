#include "metric/score.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "support/check_values.hpp"
#include "support/scalar_model.hpp"

namespace s2vk::test {
namespace {

TEST(Geometry, AllSixScalesNeed113PixelsASide) {
    EXPECT_EQ(scale_count({8, 8}), 2);
    EXPECT_EQ(scale_count({16384, 8}), 2);
    EXPECT_EQ(scale_count({112, 4000}), 5);
    EXPECT_EQ(scale_count({113, 113}), 6);
    EXPECT_EQ(size_at_scale({113, 1080}, 5), (Size{4, 34}));
}

TEST(Plan, ReferenceModeTakesTheFirOnlyForSlightEdgePlanes) {
    const Plan plan = make_plan({1920, 1080}, S2VK_MODE_REFERENCE);
    EXPECT_EQ(plan.planes.size(), 17U);
    EXPECT_EQ(plan.find(channel_y, 5), -1);
    for (const PlanePlan& plane : plan.planes) {
        const bool slight = plane.scale == 0 && plane.channel != channel_y;
        EXPECT_EQ(plane.blur == Blur::fir, slight);
        EXPECT_EQ(plane.structure, !slight);
    }
}

TEST(Plan, FastModeDropsSlightWeights) {
    const Plan plan = make_plan({1920, 1080}, S2VK_MODE_FAST);
    EXPECT_EQ(plan.scales, 5);
    EXPECT_EQ(plan.planes.size(), 11U);
    EXPECT_EQ(plan.find(channel_y, 0), 0);
    EXPECT_FALSE(plan.planes.at(plan.find(channel_x, 1)).edges);
    for (const PlanePlan& plane : plan.planes) {
        EXPECT_EQ(plane.blur, Blur::fir);
    }
}

TEST(Score, IsExactly100WithoutErrors) {
    const Plan plan = make_plan({64, 64}, S2VK_MODE_REFERENCE);
    EXPECT_EQ(score(plan, std::vector<PlaneSums>(plan.planes.size())).score, 100);
}

TEST(Score, NamesItsPartsAndGoesBelowZero) {
    const Plan plan = make_plan({128, 128}, S2VK_MODE_REFERENCE);
    std::vector<PlaneSums> sums(plan.planes.size());
    // Every pixel of one plane has an artifact error of 1/2.
    sums.at(plan.find(channel_b, 4)) = {{0, 64.0 / 2, 0}, {0, 64.0 / 16, 0}};
    const S2vkScore result = score(plan, sums);
    EXPECT_NEAR(result.artifact, (0.9863978034400682 + 171.2667255897307) / 2, 1e-12);
    EXPECT_EQ(result.structure + result.detail_loss, 0);
    EXPECT_LT(result.score, 0);
}

TEST(Score, IsNeverNaN) {
    const Plan plan = make_plan({64, 64}, S2VK_MODE_REFERENCE);
    std::vector<PlaneSums> sums(plan.planes.size());
    sums.back().fourth.fill(NAN);
    EXPECT_THROW(score(plan, sums), Error);
}

TEST(ScalarModel, HasTheKnownValuesAtEachStage) {
    const Image linear = model::srgb_to_linear(check_picture(37, 21, 1), 0);
    const Image xyb = model::to_xyb(linear);
    const auto pixel = [](const Image& image) {
        return std::array{image[0].at(20, 10), image[1].at(20, 10), image[2].at(20, 10)};
    };
    EXPECT_EQ(pixel(linear), (std::array{0x1.6b4bf6p-6F, 0x1.624e56p-4F, 0x1.9cc986p-3F}));
    EXPECT_EQ(pixel(xyb), (std::array{0x1.752c54p-2F, 0x1.27c7dcp-2F, 0x1.43a4d6p-1F}));
    const Plane<float> blurred = model::blur(xyb[channel_y]);
    EXPECT_EQ(blurred.at(20, 10), 0x1.273328p-2F);
    EXPECT_EQ(blurred.at(36, 20), 0x1.0dcf94p-3F);
    EXPECT_EQ(blurred.at(0, 0), 0x1.892184p-4F);
}

TEST(ScalarModel, GivesTheCheckValues) {
    for (const CheckValue& check : check_values) {
        if (check.width > 1000) {
            continue; // Too slow in plain loops.
        }
        const auto linear = [&](int step) {
            return model::srgb_to_linear(check_picture(check.width, check.height, step), 0);
        };
        const Image reference = linear(1);
        const Image distorted = linear(check.step);
        EXPECT_NEAR(model::score(reference, distorted), check.libjxl_score, 1e-8);
        EXPECT_NEAR(model::formula_score(reference, distorted), check.formula_score, 0.001);
    }
}

} // namespace
} // namespace s2vk::test
