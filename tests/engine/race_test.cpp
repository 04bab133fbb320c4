#include "engine/race.hpp"

#include <gtest/gtest.h>

namespace s2vk::test {
namespace {

/// Eight threads that take 4 ms each for a submission, against a made-up device.
class RaceTest : public ::testing::Test {
protected:
    static constexpr Seconds cpu_each{0.5e-3};

    bool is_won_by(const std::function<Seconds()>& each, double handicap = 1) {
        device_time_ = cpu_time_ = {};
        const Lap device = [&](int submissions) {
            const Seconds took = Seconds(0.3e-3) + submissions * each();
            device_time_ += took;
            return took;
        };
        const Lap cpu = [&](int submissions) {
            const Seconds took = submissions * cpu_each * (cpu_time_.count() == 0 ? 3 : 1);
            cpu_time_ += took;
            return took;
        };
        return device_wins({device, cpu, size_t{640} * 360, 8, handicap});
    }

    Seconds device_time_{};
    Seconds cpu_time_{};
};

TEST_F(RaceTest, AFastDeviceWinsAtOnceAndSparesTheCpuItsLaps) {
    EXPECT_TRUE(is_won_by([] { return cpu_each / 30; }));
    EXPECT_LT(device_time_, Seconds(2e-3));
    EXPECT_EQ(cpu_time_, Seconds(0));
}

TEST_F(RaceTest, ACloseOneGoesToTheFaster) {
    EXPECT_TRUE(is_won_by([] { return cpu_each * 0.9; }));
    EXPECT_LT(device_time_ + cpu_time_, Seconds(0.06));
    EXPECT_FALSE(is_won_by([] { return cpu_each * 1.1; }));
}

TEST_F(RaceTest, ASlowDeviceLosesBriefly) {
    for (const int times : {2, 10, 60, 400}) {
        EXPECT_FALSE(is_won_by([&] { return cpu_each * times; }));
        EXPECT_LE(device_time_, Seconds(0.25)) << times;
    }
}

TEST_F(RaceTest, AnIdleDeviceHasTimeToRaiseItsClocks) {
    EXPECT_TRUE(
        is_won_by([&] { return device_time_ < Seconds(0.1) ? cpu_each * 2 : cpu_each / 5; }));
}

TEST_F(RaceTest, AHandicapCountsAgainstTheDevice) {
    EXPECT_FALSE(is_won_by([] { return cpu_each / 10; }, 16));
    EXPECT_TRUE(is_won_by([] { return cpu_each / 40; }, 16));
}

} // namespace
} // namespace s2vk::test
