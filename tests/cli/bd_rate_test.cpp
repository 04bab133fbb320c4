#include "analysis/bd_rate.hpp"

#include <cmath>

#include <gmock/gmock.h>

namespace s2vk {
namespace {

using testing::AllOf;
using testing::HasSubstr;

NamedPoints anchor() {
    return {"old", {{500, 41.2}, {1100, 60.5}, {2400, 73.9}, {5200, 83.1}}};
}

BdRate rate_of(std::vector<RatePoint> points) {
    return std::get<BdRate>(bd_rate(anchor(), {"new", std::move(points)}));
}

std::string fault_of(std::vector<RatePoint> points) {
    return std::get<std::string>(bd_rate(anchor(), {"new", std::move(points)}));
}

// Expected values: SciPy 1.10's PchipInterpolator(score, log(rate)).integrate over the overlap.
TEST(BdRate, MatchesSciPy) {
    EXPECT_NEAR(rate_of({{3900, 85.6}, {310, 45.8}, {1500, 74.7}, {640, 61}}).percent, -43.0641936,
                1e-6);
    EXPECT_NEAR(
        rate_of({{200, -12}, {900, 20}, {950, 55}, {1000, 56}, {7000, 70}, {7100, 92}}).percent,
        94.9028002, 1e-6);
    EXPECT_NEAR(rate_of({{600, 30}, {620, 60}, {6000, 65}}).percent, -7.0488127, 1e-6);
    EXPECT_NEAR(rate_of({{800, 50}, {4000, 78}}).percent, 30.3860880, 1e-6);
}

TEST(BdRate, IsTheScaleOfEveryRate) {
    std::vector<RatePoint> points = anchor().points;
    for (RatePoint& point : points) {
        point.rate *= 0.9;
    }
    EXPECT_NEAR(rate_of(points).percent, -10, 1e-9);
}

TEST(BdRate, CoversTheScoresThatBothReach) {
    const BdRate rate = rate_of({{800, 50}, {9000, 90}});
    EXPECT_EQ(rate.lowest_score, 50);
    EXPECT_EQ(rate.highest_score, 83.1);

    const BdRate crossing = rate_of({{250, 41.2}, {6500, 83.1}});
    EXPECT_NEAR(crossing.percent_at_lowest, -50, 1e-9);
    EXPECT_NEAR(crossing.percent_at_highest, 25, 1e-9);
}

TEST(BdRate, SaysWhyThereIsNone) {
    EXPECT_THAT(fault_of({{8000, 85}, {9000, 90}}),
                AllOf(HasSubstr("do not overlap"), HasSubstr("85.00 to 90.00")));
    EXPECT_THAT(fault_of({{500, 50}, {900, 70}, {1500, 65}}),
                AllOf(HasSubstr("new is not monotonic"), HasSubstr("65.00 at 1500")));
    EXPECT_THAT(fault_of({{500, 50}, {900, 50}}), HasSubstr("not monotonic"));
    EXPECT_THAT(fault_of({{500, 50}}), HasSubstr("fewer than two"));
    EXPECT_THAT(fault_of({{500, 50}, {NAN, 70}}), HasSubstr("no bitrate"));
}

} // namespace
} // namespace s2vk
