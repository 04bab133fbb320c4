#include <cmath>

#include <gmock/gmock.h>

#include "ssimulacra2_vk_session.h"

namespace s2vk::test {
namespace {

/// Drives a session through the C API, with a pan at 25 frames a second.
class SessionApi : public testing::Test {
protected:
    static constexpr int side = 48;
    static constexpr int length = 150;

    SessionApi() {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < 3 * (side + length); ++x) {
                strip_.push_back(static_cast<uint8_t>(128 + 60 * std::sin(x * x * 1e-4 + y * 0.2) +
                                                      50 * std::sin(x * 0.07 - y * y * 0.01)));
            }
        }
        settings_.engine.backend = S2VK_BACKEND_CPU;
        settings_.engine.threads = 2;
        settings_.distorted_count = 1;
        settings_.opaque = this;
        settings_.release = [](void* self, void* /*handle*/) {
            --static_cast<SessionApi*>(self)->held_;
        };
        settings_.note = [](void* self, const S2vkNote* note) {
            static_cast<SessionApi*>(self)->notes_.emplace_back(note->kind, note->count);
        };
    }

    ~SessionApi() override {
        s2vk_session_close(session_);
        EXPECT_EQ(held_, 0);
    }

    S2vkFrame frame(int shows, int64_t number) {
        most_held_ = std::max(most_held_, ++held_);
        S2vkFrame made{};
        made.format = s2vk_default_format(S2VK_LAYOUT_RGB24, side, side);
        made.picture.planes[0] = &strip_[3 * static_cast<size_t>(shows)];
        made.picture.strides[0] = 3 * (side + length);
        made.timing = {number, 1, {1, 25}, {25, 1}, S2VK_CONTINUOUS};
        return made;
    }

    /// Gives the status that ended the run.
    S2vkStatus score(int frames, const std::function<int(int)>& shown) {
        S2vkStatus status = s2vk_session_open(&settings_, &session_);
        std::array<int, 2> given{};
        while (status == S2VK_OK) {
            S2vkSessionRow row;
            int needed = 0;
            status = s2vk_session_pull(session_, S2VK_PACE_NORMAL, &row, &needed);
            if (status == S2VK_OK) {
                pairs_.push_back(row.row.pairs[0]);
            } else if (status == S2VK_AGAIN) {
                const bool is_reference = needed == S2VK_REFERENCE;
                const int number = given[static_cast<int>(is_reference)]++;
                if (number == (is_reference ? length : frames)) {
                    status = s2vk_session_end(session_, needed);
                } else {
                    const S2vkFrame next = frame(is_reference ? number : shown(number), number);
                    status = s2vk_session_push(session_, needed, &next);
                }
            }
        }
        return status == S2VK_EMPTY ? s2vk_session_finish(session_) : status;
    }

    std::vector<uint8_t> strip_;
    S2vkSessionSettings settings_{};
    S2vkSession* session_ = nullptr;
    std::vector<S2vkLogPair> pairs_;
    std::vector<std::pair<S2vkNoteKind, int64_t>> notes_;
    int held_ = 0;
    int most_held_ = 0;
};

TEST_F(SessionApi, ScoresAFreezeAndNamesAShift) {
    ASSERT_EQ(score(length - 1, [](int n) { return n == 20  ? 19
                                                   : n < 70 ? n
                                                            : n + 1; }), S2VK_OK)
        << s2vk_session_error(session_);
    ASSERT_EQ(pairs_.size(), length - 1);
    for (const S2vkLogPair& pair : pairs_) {
        EXPECT_EQ(pair.reference_frame, pair.frame < 70 ? pair.frame : pair.frame + 1);
        EXPECT_EQ(pair.score.score == 100, pair.frame != 20);
    }
    EXPECT_THAT(notes_, testing::ElementsAre(testing::Pair(S2VK_NOTE_MISSING, 1),
                                             testing::Pair(S2VK_NOTE_REPEATED, 1),
                                             testing::Pair(S2VK_NOTE_SHIFT, 1)));
    EXPECT_EQ(s2vk_log_count(s2vk_session_log(session_), 0), length - 1);
    EXPECT_LE(most_held_, 2 * 50);
}

TEST_F(SessionApi, GivesTheOffsetOfAnExcerptAsData) {
    EXPECT_EQ(score(60, [](int n) { return n + 40; }), S2VK_ERROR_INVALID);
    EXPECT_THAT(notes_, testing::ElementsAre(testing::Pair(S2VK_NOTE_NEEDS_OFFSET, 40)));
    EXPECT_EQ(s2vk_session_finish(session_), S2VK_ERROR_INVALID);
}

TEST_F(SessionApi, RefusesAFrameWithoutAPictureAndReleasesIt) {
    ASSERT_EQ(s2vk_session_open(&settings_, &session_), S2VK_OK);
    S2vkFrame empty = frame(0, 0);
    empty.picture = {};
    EXPECT_EQ(s2vk_session_push(session_, 0, &empty), S2VK_ERROR_INVALID);
    EXPECT_EQ(held_, 0);
}

TEST_F(SessionApi, RefusesNullArguments) {
    EXPECT_EQ(s2vk_session_open(&settings_, nullptr), S2VK_ERROR_INVALID);
    EXPECT_EQ(s2vk_session_end(nullptr, 0), S2VK_ERROR_INVALID);
    EXPECT_EQ(s2vk_session_open(nullptr, &session_), S2VK_ERROR_INVALID);
    s2vk_session_close(session_);
    ASSERT_EQ(s2vk_session_open(&settings_, &session_), S2VK_OK);
    EXPECT_EQ(s2vk_session_pull(session_, S2VK_PACE_NORMAL, nullptr, nullptr), S2VK_ERROR_INVALID);
}

TEST_F(SessionApi, EngineRefusesANullPlaneOrArgumentAndScoresOn) {
    S2vkContext* context = nullptr;
    EXPECT_EQ(s2vk_create(&settings_.engine, nullptr), S2VK_ERROR_INVALID);
    ASSERT_EQ(s2vk_create(&settings_.engine, &context), S2VK_OK);
    S2vkInputs inputs{};
    inputs.reference = inputs.distorted[0] = s2vk_default_format(S2VK_LAYOUT_YUV444P, side, side);
    inputs.distorted_count = 1;
    EXPECT_EQ(s2vk_configure(context, nullptr), S2VK_ERROR_INVALID);
    EXPECT_EQ(s2vk_configure(context, &inputs), S2VK_OK);

    const S2vkPicture whole{
        {strip_.data(), strip_.data(), strip_.data()}, {side, side, side}, nullptr};
    S2vkSubmission submission{};
    submission.reference = submission.distorted[0] = whole;
    submission.distorted[0].planes[0] = nullptr;
    EXPECT_EQ(s2vk_submit(context, &submission), S2VK_ERROR_INVALID);
    EXPECT_EQ(s2vk_submit(context, nullptr), S2VK_ERROR_INVALID);
    submission.distorted[0] = whole;
    EXPECT_EQ(s2vk_submit(context, &submission), S2VK_OK);
    EXPECT_EQ(s2vk_receive(context, 1, nullptr), S2VK_ERROR_INVALID);
    S2vkResult result{};
    EXPECT_EQ(s2vk_receive(context, 1, &result), S2VK_OK);
    EXPECT_EQ(result.scores[0].score, 100);
    s2vk_destroy(context);
}

} // namespace
} // namespace s2vk::test
