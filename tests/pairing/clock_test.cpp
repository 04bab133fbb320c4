#include <gmock/gmock.h>

#include "pairing/clock.hpp"

namespace s2vk::test {
namespace {

std::vector<int64_t> milliseconds_of(const std::vector<int64_t>& timestamps,
                                     S2vkContinuity continuity) {
    pairing::Clock clock(0, S2VK_SYNC_TIME, 0, {});
    std::vector<int64_t> times;
    times.reserve(timestamps.size());
    for (const int64_t timestamp : timestamps) {
        times.push_back(clock.stamp({timestamp, 0, {1, 1000}, {25, 1}, continuity}).time / 1000);
    }
    return times;
}

TEST(Clock, RunsOnWhereFilesWereJoined) {
    EXPECT_THAT(milliseconds_of({1400, 1440, 1480, 0, 40}, S2VK_CONTINUOUS),
                testing::ElementsAre(0, 40, 80, 120, 160));
}

TEST(Clock, KeepsALongGapUnlessTheContainerMayJump) {
    EXPECT_THAT(milliseconds_of({0, 40, 60'000}, S2VK_CONTINUOUS),
                testing::ElementsAre(0, 40, 60'000));
    EXPECT_THAT(milliseconds_of({0, 40, 60'000}, S2VK_MAY_JUMP), testing::ElementsAre(0, 40, 80));
}

TEST(Clock, TimesFramesWithoutTimestampsByTheRate) {
    EXPECT_THAT(milliseconds_of({S2VK_NO_PTS, S2VK_NO_PTS, S2VK_NO_PTS}, S2VK_CONTINUOUS),
                testing::ElementsAre(0, 40, 80));
}

} // namespace
} // namespace s2vk::test
