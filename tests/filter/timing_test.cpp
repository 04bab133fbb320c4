#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

/// Encodes whose faults a viewer would see, and clocks that are wrong.
class Timing : public FilterTest {
protected:
    static constexpr int length = 100;

    Arguments through(const std::string& name, const std::string& graph,
                      const Arguments& codec = lossy(18)) {
        return encode(name, reference_, join({{"-filter_complex", graph}, codec}));
    }

    Arguments late_copy() {
        return encode("late.mkv", join({source("anullsrc=d=6"), {"-itsoffset", "2"}, reference_}),
                      join({lossless(), {"-c:a", "flac"}}));
    }

    Arguments reference_ = encode("reference.mkv", source(pattern(length)), lossless());
};

TEST_F(Timing, FrozenAndMisplacedFramesScoreAsByTheirNumbers) {
    const Arguments late = late_copy();
    for (const auto& [graph, repeated] : std::vector<std::pair<std::string, int>>{
             {"shuffleframes=0 0 0 0 0", 80},
             {"shuffleframes=4 3 2 1 0", 0},
             {"split[a][b];[a][b]freezeframes=40:43:39", 4},
             {"split[a][b];[a][b]freezeframes=40:64:39", 25}}) {
        const Arguments faulty = through("faulty.mp4", graph);
        const Scoring by_number = score({faulty, reference_}, {.options = "sync=index"});
        for (const Arguments& reference : {reference_, late}) {
            const Scoring scoring = score({faulty, reference});
            EXPECT_EQ(scoring.scores(), by_number.scores()) << graph;
            EXPECT_EQ(scoring.log.at("repeated"), repeated) << graph;
            EXPECT_THAT(scoring.log.at("shifts"), testing::IsEmpty()) << graph;
        }
    }
}

TEST_F(Timing, FrameCutWithNoGapIsMissingAndShiftsTheRest) {
    const Scoring scoring =
        score({through("closed-up.mp4", "select=n-40,setpts=N/25/TB", lossless()), reference_});
    EXPECT_TRUE(is_perfect(scoring, length - 1));
    EXPECT_EQ(scoring.log.at("shifts"),
              R"([{"frameNum": 40, "refFrameNum": 41, "shift": 1}])"_json);
    EXPECT_EQ(scoring.log.at("frames").at(40).at("missing"), 1);
    EXPECT_THAT(scoring.outcome.err, HasSubstr("is missing 1 frame"));
}

TEST_F(Timing, CopiesThatFillALateStartAreALeadIn) {
    const Arguments late = late_copy();
    const Scoring scoring =
        score({encode("padded.mp4", late, join({lossy(18), {"-an", "-fps_mode", "cfr"}})), late});
    EXPECT_EQ(scoring.frames(), sequence(50, length));
    EXPECT_EQ(scoring.reference_frames(), sequence(0, length));
    EXPECT_EQ(scoring.log.at("lead_in"), 50);
}

TEST_F(Timing, SlideIsOnScreenUntilTheNext) {
    const Arguments slides =
        through("slides.mkv", "select='not(mod(n,20))'", join({lossless(), {"-fps_mode", "vfr"}}));
    const Arguments steady = encode("steady.mkv", slides, join({lossless(), {"-vf", "fps=25"}}));
    for (const char* sync : {"sync=time", "sync=auto"}) {
        EXPECT_TRUE(is_perfect(score({steady, slides}, {.options = sync}), 81));
    }
}

TEST_F(Timing, WrongTimestampsAreRefusedWithAdviceThatWorks) {
    const Arguments uneven = through("uneven.mp4", "select='lt(mod(n,30),15)+not(mod(n,5))'",
                                     join({lossless(), {"-fps_mode", "vfr"}}));
    const Arguments restamped = encode("restamped.y4m", uneven, {"-fps_mode", "passthrough"});
    const Arguments gapped = through("gapped.ts", "setpts='PTS+3/TB*gte(N,40)'",
                                     join({lossless(), {"-fps_mode", "passthrough"}}));
    for (const auto& [inputs, frames] :
         {std::pair{std::vector{restamped, uneven}, 64}, {{gapped, reference_}, length}}) {
        EXPECT_TRUE(is_refused(attempt(inputs), {"Use sync=index"}));
        EXPECT_TRUE(is_perfect(score(inputs, {.options = "sync=index"}), frames));
    }
}

TEST_F(Timing, EvenSubsamplingDrawsAWarningThatNamesAnOddStep) {
    EXPECT_THAT(score({reference_, reference_}, {.options = "n_subsample=8"}).outcome.err,
                HasSubstr("n_subsample=9"));
    EXPECT_THAT(score({reference_, reference_}, {.options = "n_subsample=9"}).outcome.err,
                Not(HasSubstr("even step")));
}

} // namespace
} // namespace s2vk::test
