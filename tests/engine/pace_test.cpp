#include "engine/pace.hpp"

#include <algorithm>
#include <ranges>

#include <gtest/gtest.h>

namespace s2vk::test {
namespace {

constexpr size_t full_hd_pixels = size_t{1920} * 1080;
constexpr Seconds time_limit{0.1};

TEST(Pace, StartsWithWhatADeviceSlowerThanExpectedStillSurvives) {
    constexpr Seconds per_pixel{2e-6}; // four seconds for a 1080p pair
    for (const size_t pixels :
         {size_t{64}, size_t{320} * 240, full_hd_pixels, 16 * full_hd_pixels}) {
        const Pace pace(pixels, time_limit);
        const int size = pace.batch_size(64);
        EXPECT_LE(per_pixel * pixels * size / pace.slices(size), Seconds(0.5)) << pixels;
    }
}

TEST(Pace, GivesAFastDeviceWholeBatchesAfterItsFirstPair) {
    Pace pace(full_hd_pixels, time_limit);
    EXPECT_EQ(pace.batch_size(17), 1);
    for (const Seconds took : {Seconds(2e-3), Seconds(0)}) {
        pace.note(1, took);
        EXPECT_EQ(pace.batch_size(17), 17);
        EXPECT_EQ(pace.slices(17), 1);
    }
}

TEST(Pace, TimesEveryBatchOnlyNearTheLimit) {
    Pace pace(full_hd_pixels, time_limit);
    const auto timed_of_160 = [&] {
        return std::ranges::count_if(std::views::iota(0, 160),
                                     [&](int number) { return pace.should_time(number, 17); });
    };
    EXPECT_EQ(timed_of_160(), 160);
    pace.note(17, Seconds(2e-3));
    EXPECT_EQ(timed_of_160(), 10);
    pace.note(17, Seconds(20e-3));
    EXPECT_EQ(timed_of_160(), 160);
}

TEST(Pace, FollowsADeviceThatSlowsDownAndRecovers) {
    Pace pace(full_hd_pixels, time_limit);
    pace.note(10, Seconds(0.3));
    EXPECT_EQ(pace.batch_size(17), 3);
    EXPECT_EQ(pace.slices(3), 1);
    EXPECT_EQ(pace.slices(17), 6); // a batch that was filled before

    pace.note(1, Seconds(2.45));
    EXPECT_EQ(pace.batch_size(17), 1);
    EXPECT_EQ(pace.slices(1), 25);

    pace.note(1, Seconds(1e-3));
    EXPECT_EQ(pace.batch_size(17), 17);
}

} // namespace
} // namespace s2vk::test
