#include <thread>

#include "engine/routes.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk::test {
namespace {

using ::testing::HasSubstr;

using Api = EveryRoute;
INSTANTIATE_TEST_SUITE_P(, Api, ::testing::Values(on_cpu, from_host_xyb, on_gpu),
                         ::testing::PrintToStringParamName());

Pair small_video() {
    return Pair(named_format("yuv420p", 160, 120));
}

TEST_P(Api, HoldsABoundedNumberOfSubmissionsAndKeepsTheirOrder) {
    const Pair pair = small_video();
    settings_.batch_size = 3;
    Session session(settings_, pair.inputs());
    S2vkSubmission submission = pair.submission();
    while (session.submit(submission)) {
        ASSERT_LE(++submission.tag, session.setup().capacity);
    }
    EXPECT_EQ(submission.tag, session.setup().capacity);
    int64_t next = 0;
    for (const S2vkResult& result : session.drain()) {
        EXPECT_EQ(result.tag, next++);
    }
    EXPECT_EQ(next, submission.tag);
    S2vkResult result;
    EXPECT_EQ(s2vk_receive(session.context(), 0, &result), S2VK_EMPTY);
}

TEST_P(Api, PollingAloneBringsEveryResult) {
    const Pair pair = small_video();
    Session session(settings_, pair.inputs());
    ASSERT_TRUE(session.submit(pair.submission()));
    ASSERT_TRUE(session.submit(pair.submission()));
    int received = 0;
    S2vkResult result;
    for (S2vkStatus status; (status = s2vk_receive(session.context(), 0, &result)) != S2VK_EMPTY;) {
        ASSERT_GE(status, S2VK_OK);
        received += status == S2VK_OK ? 1 : 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    EXPECT_EQ(received, 2);
}

TEST_P(Api, LentBuffersScoreAsOtherMemoryDoes) {
    const Pair pair = small_video();
    Session session(settings_, pair.inputs());
    const S2vkBuffer reference = session.lend(S2VK_REFERENCE);
    const S2vkBuffer distorted = session.lend(0);
    const PictureLayout layout(pair.reference.format());
    layout.copy(pair.reference.picture(), static_cast<std::byte*>(reference.planes[0]));
    layout.copy(pair.distorted.picture(), static_cast<std::byte*>(distorted.planes[0]));
    const double expected = session.score(pair.submission());
    EXPECT_EQ(session.score(submission_of(reference.picture, distorted.picture)), expected);

    // A lent picture with one plane from elsewhere is no longer the lent one.
    S2vkPicture mixed = reference.picture;
    for (const int plane : {1, 2}) {
        mixed.planes[plane] = distorted.planes[plane];
    }
    EXPECT_LT(session.score(submission_of(reference.picture, mixed)), 100);
}

TEST_P(Api, DestructionAbandonsWorkInFlight) {
    const Pair pair = small_video();
    Session session(settings_, pair.inputs());
    int submitted = 0;
    while (submitted < 5 && session.submit(pair.submission())) {
        ++submitted;
    }
    EXPECT_GT(submitted, 1);
}

TEST_P(Api, RefusesMisuseAndStaysUsable) {
    const Pair pair = small_video();
    Session session(settings_, pair.inputs());
    const auto expect_refusal = [&](S2vkStatus status, const char* cause) {
        EXPECT_EQ(status, S2VK_ERROR_INVALID);
        EXPECT_THAT(s2vk_error(session.context()), HasSubstr(cause));
    };
    S2vkSubmission submission = pair.submission();
    submission.distorted[0].strides[1] = 1;
    expect_refusal(s2vk_submit(session.context(), &submission), "stride");
    submission.reference.planes[2] = nullptr;
    expect_refusal(s2vk_submit(session.context(), &submission), "planes");
    S2vkBuffer buffer;
    expect_refusal(s2vk_lend_buffer(session.context(), 1, &buffer), "no such input");

    session.submit(pair.submission());
    const S2vkInputs inputs = pair.inputs();
    expect_refusal(s2vk_configure(session.context(), &inputs), "receive every result");
    EXPECT_NEAR(session.receive().scores[0].score, pair.score(on_cpu.settings()), 1e-5);
}

TEST(Limits, AreNamed) {
    const auto error_at = [](int width, int height) {
        const S2vkFormat format = s2vk_default_format(S2VK_LAYOUT_RGB24, width, height);
        return start_up_error(on_cpu.settings(), pair_of(format, format));
    };
    EXPECT_THAT(error_at(7, 7), HasSubstr("8"));
    EXPECT_THAT(error_at(16385, 64), HasSubstr("16384"));
}

} // namespace
} // namespace s2vk::test
