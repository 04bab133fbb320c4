#include <set>

#include "engine/routes.hpp"

namespace s2vk::test {
namespace {

using Faults = Validated;

/// Scores a few submissions through both kinds of memory. A failure must be final.
void run_briefly(const S2vkSettings& settings, const Pair& pair, double expected) {
    Session session(settings, pair.inputs());
    try {
        const S2vkPicture lent = session.lend(0).picture;
        session.submit(pair.submission());
        session.submit(submission_of(lent, lent));
        EXPECT_NEAR(session.receive().scores[0].score, expected, 1e-4);
        EXPECT_EQ(session.receive().scores[0].score, 100);
    } catch (const Error& error) {
        EXPECT_EQ(s2vk_flush(session.context()), error.status());
        throw;
    }
}

TEST_F(Faults, AtAnyCallGiveAnErrorThatNamesItOrTheRightScores) {
    // The fewest shaders, since each round compiles them again.
    const Pair pair(named_format("gray", 16, 16));
    S2vkSettings settings = from_host_xyb.settings();
    settings.mode = S2VK_MODE_FAST;
    settings.threads = 1;
    settings.batch_size = 2;
    S2vkSettings on_host = on_cpu.settings();
    on_host.mode = S2VK_MODE_FAST;
    const double expected = pair.score(on_host);

    std::set<std::string> failed_calls;
    for (vulkan_.fail_at = 1;; ++vulkan_.fail_at) {
        vulkan_.calls = 0;
        vulkan_.failed_call = nullptr;
        try {
            run_briefly(settings, pair, expected);
        } catch (const Error& error) {
            ASSERT_NE(vulkan_.failed_call, nullptr) << error.what();
            EXPECT_THAT(error.what(), ::testing::ContainsRegex("Error(OutOf|Device|Init|Memory)"));
            failed_calls.insert(vulkan_.failed_call.load());
        }
        ASSERT_EQ(vulkan_.validation_errors, 0) << "at call " << vulkan_.fail_at;
        ASSERT_EQ(vulkan_.live_instances, 0) << "at call " << vulkan_.fail_at;
        if (vulkan_.failed_call == nullptr) {
            break;
        }
    }
    RecordProperty("calls", vulkan_.fail_at - 1);
    EXPECT_THAT(failed_calls, ::testing::IsSupersetOf({"vkCreateInstance", "vkAllocateMemory",
                                                       "vkQueueSubmit2", "vkWaitSemaphores"}));
}

TEST_F(Faults, ShortMemoryGivesSmallerBatches) {
    const Pair pair(check_values[4]);
    S2vkSettings settings = on_gpu.settings();
    settings.batch_size = 32;
    const size_t unlimited = Session(settings, pair.inputs()).setup().device_bytes;

    vulkan_.largest_allocation = unlimited / 8;
    Session refused(settings, pair.inputs());
    EXPECT_LT(refused.setup().device_bytes, unlimited / 2);
    EXPECT_NEAR(refused.score(pair.submission()), check_values[4].libjxl_score, 1e-5);

    settings.device_memory = unlimited / 20;
    EXPECT_LE(Session(settings, pair.inputs()).setup().device_bytes, settings.device_memory);
}

} // namespace
} // namespace s2vk::test
