#include "metric/heat_map.hpp"

#include <gtest/gtest.h>

#include "support/cpu_runs.hpp"

namespace s2vk::test {
namespace {

constexpr Size size = {321, 241};

int lightness(const uint8_t* rgb) {
    return 2 * rgb[0] + 7 * rgb[1] + rgb[2];
}

int lightness_of_level(double level) {
    return lightness(heat_map_color(level).data());
}

Plane<int> lightness_map(const Plan& plan, std::span<const ErrorMaps> maps,
                         std::span<const PlaneSums> sums) {
    // Bottom up, for the negative stride.
    const ptrdiff_t stride = 3 * size.width;
    std::vector<uint8_t> bytes(stride * size.height);
    uint8_t* top = bytes.data() + stride * (size.height - 1);
    draw_heat_map(plan, maps, sums, top, -stride);
    Plane<int> plane(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            plane.at(x, y) = lightness(top - y * stride + 3 * x);
        }
    }
    return plane;
}

Plane<int> map_of_patch(int damage, S2vkMode mode) {
    const TestPicture reference = check_picture(size.width, size.height, 1);
    TestPicture distorted = reference;
    distorted.fill([&](int component, int x, int y) {
        const bool inside = x >= 240 && x < 280 && y >= 20 && y < 60;
        return reference.code(component, x, y) + (inside && (x / 4 + y / 4) % 2 ? damage : 0);
    });
    const Comparison pair(reference, distorted, mode);
    return lightness_map(pair.plan, pair.maps, pair.sums);
}

TEST(HeatMap, IsDarkestForIdenticalPictures) {
    const auto [darkest, brightest] =
        std::ranges::minmax(map_of_patch(0, S2VK_MODE_REFERENCE).values);
    EXPECT_EQ(darkest, lightness_of_level(0));
    EXPECT_EQ(brightest, darkest);
}

TEST(HeatMap, LightsUpWhereAndAsThePictureIsDamaged) {
    for (const S2vkMode mode : {S2VK_MODE_REFERENCE, S2VK_MODE_FAST}) {
        const Plane<int> mild = map_of_patch(2, mode);
        const Plane<int> harsh = map_of_patch(8, mode);
        EXPECT_GT(mild.at(260, 40), lightness_of_level(0.1));
        EXPECT_GT(harsh.at(260, 40), mild.at(260, 40));
        EXPECT_LT(harsh.at(60, 40), lightness_of_level(0.03));
        EXPECT_LT(harsh.at(260, 220), lightness_of_level(0.05));
    }
}

TEST(HeatMap, ShowsAnEvenErrorInTheColourOfItsScore) {
    constexpr float error = 0.01F;
    const Plan plan = make_plan(size, S2VK_MODE_REFERENCE);
    std::vector<float> structure(size.width, error);
    std::vector<float> ratio(size.width, -error);
    const std::vector maps(plan.planes.size(), ErrorMaps{structure.data(), ratio.data(), 0});
    std::vector<PlaneSums> sums;
    for (const PlanePlan& plane : plan.planes) {
        const double first = plane.size.area() * error;
        const double fourth = first * error * error * error;
        sums.push_back({{first, 0, first}, {fourth, 0, fourth}});
    }
    const int expected = lightness_of_level(heat_map_level(score(plan, sums).score));
    const auto [darkest, brightest] = std::ranges::minmax(lightness_map(plan, maps, sums).values);
    EXPECT_NEAR(darkest, expected, 12);
    EXPECT_NEAR(brightest, expected, 12);
}

TEST(HeatMap, ColoursGrowLighter) {
    for (int step = 0; step < 32; ++step) {
        EXPECT_LT(lightness_of_level(step / 32.0), lightness_of_level((step + 1) / 32.0));
    }
}

} // namespace
} // namespace s2vk::test
