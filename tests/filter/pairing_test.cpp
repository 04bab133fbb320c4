#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

class Pairing : public FilterTest {
protected:
    Arguments late_starting(const std::string& name, const std::string& graph) {
        return encode(name, join({source("sine=d=1"), {"-itsoffset", "0.125"}, source(graph)}),
                      join({lossless(),
                            {"-c:a", "pcm_s16le", "-fps_mode", "passthrough", "-enc_time_base:v",
                             "1/1000"}}));
    }
};

/// Pairing is the same on every back end, but the pace at which frames are taken is not.
class Feeding : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(Feeding);

TEST_F(Pairing, OneStreamInAnyTwoContainers) {
    for (const char* rate : {"24000/1001", "60000/1001"}) {
        const Arguments mp4 = encode("a.mp4", source(pattern(24, rate)), lossy(20));
        const Arguments mkv = encode("a.mkv", mp4, {"-c", "copy"});
        const Arguments ts = encode("a.ts", mp4, {"-c", "copy"});
        const Arguments flv = encode("a.flv", mp4, {"-c", "copy"});
        const std::string reset = "settb=AVTB,setpts=PTS-STARTPTS";
        const std::string resets =
            std::format("[0]{0}[a];[1]{0}[b];[2]{0}[c];[3]{0}[d];[a][b][c][d]", reset);

        for (const Scoring& scoring :
             {score({mkv, ts, flv, mp4}, {.options = "inputs=3"}),
              score({mp4, ts, flv, mkv}, {.options = "inputs=3", .before = resets}),
              score({mp4, mkv, flv, ts}, {.options = "inputs=3:sync=time"})}) {
            EXPECT_EQ(scoring.log.at("frames").size(), 24);
            for (int input = 0; input < 3; ++input) {
                EXPECT_TRUE(is_perfect(scoring, 24, input));
            }
            EXPECT_EQ(scoring.moved(), 0);
            EXPECT_THAT(scoring.outcome.err, Not(HasSubstr("no partner")));
        }
    }
}

TEST_F(Pairing, VideoThatStartsAfterItsAudio) {
    const Scoring scoring = score({late_starting("late.mkv", pattern(20)), source(pattern(20))});
    EXPECT_TRUE(is_perfect(scoring, 20));
    EXPECT_EQ(scoring.moved(), 0);
}

TEST_F(Pairing, DroppedFrame) {
    const Scoring scoring = score({source(pattern(20) + ",select=n-9"), source(pattern(20))});
    EXPECT_TRUE(is_perfect(scoring, 19));
    EXPECT_EQ(scoring.unpaired("reference"), 1);
    EXPECT_EQ(scoring.moved(), 0);
    EXPECT_THAT(scoring.outcome.err, HasSubstr("is missing 1 frame"));
}

TEST_F(Pairing, RateConversions) {
    const Arguments sixty = encode("60.mp4", source(pattern(48, "60")), lossless());
    const Arguments ntsc = encode("59.mkv", source(pattern(48, "60000/1001")), lossless());
    const Arguments late = late_starting("late.mkv", pattern(48, "60"));
    const std::vector<std::pair<Arguments, Arguments>> cases = {
        {sixty, {"-r", "30"}},      {sixty, {"-r", "10"}},
        {sixty, {"-vf", "fps=20"}}, {ntsc, {"-vf", "fps=30000/1001"}},
        {late, {"-r", "30"}},       {late, {"-fps_mode", "cfr"}},
    };
    for (const auto& [reference, conversion] : cases) {
        const Arguments distorted = encode("out.mp4", reference, join({lossless(), conversion}));
        const Scoring scoring = score({distorted, reference}, {.output = counted_output()});
        EXPECT_TRUE(
            is_perfect(scoring, scoring.output_frames() - scoring.log.at("lead_in").get<size_t>()));
    }
}

TEST_F(Pairing, LossyRateConversionIsPairedAsTheLosslessOne) {
    const Arguments reference = encode("60.mp4", source(pattern(48, "60")), lossless());
    const Arguments exact = encode("exact.mp4", reference, join({lossless(), {"-r", "30"}}));
    const Arguments poor = encode("poor.mp4", reference, join({lossy(35), {"-r", "30"}}));
    const Scoring scoring = score({exact, poor, reference}, {.options = "inputs=2"});
    EXPECT_GT(scoring.moved(), 20);
    EXPECT_EQ(scoring.reference_frames(1), scoring.reference_frames(0));
}

TEST_F(Pairing, MissingFirstFrame) {
    const Arguments distorted = source(pattern(20) + ",trim=start_frame=1,setpts=PTS-STARTPTS");
    const Scoring scoring = score({distorted, source(pattern(20))});
    EXPECT_TRUE(is_perfect(scoring, 19));
    EXPECT_EQ(scoring.reference_frames(), sequence(1, 19));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("runs 1 frame early from its frame 0"));
}

TEST_F(Pairing, RepeatedFirstFrame) {
    const Scoring scoring =
        score({source(pattern(20) + ",tpad=start=1:start_mode=clone"), source(pattern(20))});
    EXPECT_TRUE(is_perfect(scoring, 20));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("1 frame of lead-in"));
}

TEST_F(Pairing, RightlyTimedEncodesAreLeftAlone) {
    const std::string still = "smptebars=s=96x54:d=2,format=yuv420p";
    const std::string fades = ",fade=in:0:20,fade=out:28:20";
    for (const std::string& graph :
         {pattern(50), still, still + ",noise=alls=4:allf=t", still + fades, pattern(50) + fades,
          "color=gray:s=96x54:d=2" + fades}) {
        const Scoring scoring =
            score({encode("poor.mp4", source(graph), lossy(45)), source(graph)});
        EXPECT_EQ(scoring.reference_frames(), sequence(0, 50)) << graph;
        EXPECT_EQ(scoring.moved(), 0) << graph;
    }
}

TEST_F(Pairing, RawStreamAtTheWrongRate) {
    for (const char* rate : {"24000/1001", "50"}) {
        const Arguments reference = encode("source.mp4", source(pattern(160, rate)), lossless());
        const Arguments raw =
            join({{"-f", "rawvideo", "-video_size", "96x54"}, encode("raw.yuv", reference, {})});
        EXPECT_TRUE(is_refused(attempt({raw, reference}), {"sync=index"}));
        EXPECT_TRUE(is_perfect(score({raw, reference}, {.options = "sync=index"}), 160));
    }
}

TEST_F(Pairing, TimestampsThatSetptsRoundsDown) {
    const Arguments rounded = source(pattern(130) + ",setpts=N/25/TB");
    EXPECT_TRUE(is_perfect(score({rounded, source(pattern(130))}), 130));
    EXPECT_TRUE(is_perfect(score({source(pattern(130)), rounded}), 130));
}

TEST_F(FilterTest, WrongRateIsNoticedAfterAStillLeadIn) {
    const std::string lead_in = ",tpad=start=100:start_mode=clone";
    EXPECT_TRUE(
        is_refused(attempt({source(pattern(200) + lead_in), source(pattern(200, "50") + lead_in)}),
                   {"sync=index"}));
}

TEST_F(Pairing, ExcerptOfEitherInputIsRefusedWithItsOffset) {
    const Arguments whole = encode("whole.mp4", source(pattern(60)), lossless());
    const Arguments excerpt =
        encode("excerpt.mp4", join({{"-ss", "1.2", "-t", "0.8"}, whole}), lossy(23));
    EXPECT_TRUE(is_refused(attempt({excerpt, whole}), {"is frame 30 of", "offset=30."}));
    EXPECT_TRUE(is_refused(attempt({excerpt, whole}, {.options = "offset=12"}), {"offset=30."}));
    EXPECT_EQ(score({excerpt, whole}, {.options = "offset=30"}).reference_frames(),
              sequence(30, 20));
    EXPECT_EQ(score({excerpt, whole}, {.options = "sync=time"}).reference_frames(),
              sequence(0, 20));

    EXPECT_TRUE(is_refused(attempt({excerpt, whole, excerpt}, {.options = "inputs=2"}),
                           {"frame 30 of distorted input 1", "offset=-30."}));
}

TEST_F(FilterTest, SlipIsNoticedAfterABlackOpening) {
    const std::string black = ",tpad=start=";
    EXPECT_TRUE(is_refused(
        attempt({source(pattern(80) + black + "20"), source(pattern(80) + black + "35")}),
        {"offset=15."}));
}

TEST_F(FilterTest, GapThatTheTimestampsHideIsRefused) {
    const Arguments whole = source(pattern(480));
    const Arguments cut = source(pattern(480) + ",select='lt(n,400)+gte(n,410)',setpts=N/25/TB");
    const Recipe sparse = {.options = "n_subsample=100"};
    EXPECT_TRUE(is_refused(attempt({cut, whole}, sparse), {"out of step: frame 40"}));
    EXPECT_TRUE(is_refused(attempt({whole, cut}, sparse), {"out of step: frame 41"}));
}

TEST_F(FilterTest, FrozenOrLoopedPicturesAreNoSlip) {
    const std::string looped = pattern(12) + ",loop=7:12,setpts=N/25/TB";
    const std::string waves = "nullsrc=s=128x72:d=4,format=gray,geq=lum=128+40*cos(Y/7)+";
    for (const auto& [distorted, reference] : std::vector<std::pair<std::string, std::string>>{
             {pattern(100) + ",fps=1/2,fps=25", pattern(100)},
             {pattern(104) + ",fps=25/8:round=down,fps=25", pattern(104)},
             {waves + "50*sin(X/9)+4*sin(X*Y/300)", waves + "50*sin(X/9+N/90)"},
             {looped + ",eq=gamma=0.5:enable='lt(n,24)'", looped}}) {
        const Scoring scoring = attempt({source(distorted), source(reference)});
        EXPECT_TRUE(scoring.outcome.ok()) << scoring.outcome;
        EXPECT_GE(scoring.scores().size(), 96) << distorted;
    }
}

TEST_F(Pairing, VariableRateRecording) {
    const std::string jitter = ",settb=1/1000,setpts='N*33+mod(N*N*7,23)+200*gt(N,15)+90*gt(N,30)'";
    const Arguments recording =
        encode("recording.mkv", source(pattern(40, "30") + jitter),
               join({lossless(), {"-fps_mode", "passthrough", "-enc_time_base", "1/1000"}}));
    for (const char* name : {"out.mp4", "out.mkv", "out.flv"}) {
        const Scoring scoring = score({encode(name, recording, lossless()), recording});
        EXPECT_GE(scoring.scores().size(), 35);
        EXPECT_TRUE(is_perfect(scoring, scoring.scores().size())) << name;
        EXPECT_EQ(scoring.unpaired("distorted"), 0) << name;
    }
}

TEST_P(Feeding, ShorterReference) {
    const Scoring scoring =
        score({source(pattern(20)), source(pattern(10))}, {.output = counted_output()});
    EXPECT_TRUE(is_perfect(scoring, 10));
    EXPECT_EQ(scoring.output_frames(), 20);
    EXPECT_THAT(scoring.outcome.err, HasSubstr("10 frames of the distorted input and 0 of"));
}

TEST_F(Pairing, ShorterDistortedInput) {
    const Scoring scoring = score({source(pattern(10)), source(pattern(20))});
    EXPECT_TRUE(is_perfect(scoring, 10));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("0 frames of the distorted input and 10 of"));
}

TEST_P(Feeding, OneStreamSplitIntoBothInputs) {
    EXPECT_TRUE(is_perfect(score({source(pattern(40))}, {.before = "split[a][b];[a][b]"}), 40));
}

TEST_P(Feeding, LoopbackDecoderScoresAsASecondPass) {
    const Arguments reference = encode("source.mkv", source(pattern(70)), lossless());
    const Arguments encoding =
        join({{"-map", "0:v"}, lossy(30), {folder_ / "out.mkv", "-dec", "0:0"}});
    const Scoring live =
        score({reference, encoding}, {.before = "[dec:0][0:v]",
                                      .after = "[out]",
                                      .output = {"-map", "[out]", "-f", "null", "-"}});
    EXPECT_EQ(live.scores().size(), 70);
    EXPECT_EQ(live.scores(), score({file(folder_ / "out.mkv"), reference}).scores());
}

TEST_F(Pairing, NoFramesAtAll) {
    const Arguments clip = source(pattern(3));
    EXPECT_TRUE(is_refused(attempt({clip, clip}, {.before = "[0]select=0[a];[a][1]"}),
                           {"the distorted input has no frames"}));
    EXPECT_TRUE(is_refused(attempt({clip, clip}, {.before = "[1]select=0[b];[0][b]"}),
                           {"the reference has no frames"}));
}

TEST_F(FilterTest, SyncTimeDoesNotLookAtThePictures) {
    const Arguments distorted = source(pattern(10) + ",trim=start_frame=1");
    const Scoring scoring = score({distorted, source(pattern(10))}, {.options = "sync=time"});
    EXPECT_EQ(scoring.reference_frames(), sequence(0, 9));
}

TEST_F(FilterTest, SyncPtsTakesTimestampsAsTheyAre) {
    const Arguments clip = source(pattern(20));
    const Scoring scoring =
        score({clip, clip}, {.options = "sync=pts",
                             .before = "[0]trim=end_frame=15[a];[1]trim=start_frame=8[b];[a][b]"});
    EXPECT_TRUE(is_perfect(scoring, 7));
    EXPECT_EQ(scoring.frames(), sequence(8, 7));
    EXPECT_EQ(scoring.unpaired("distorted"), 8);
    EXPECT_EQ(scoring.unpaired("reference"), 5);
}

TEST_F(FilterTest, OffsetSkipsEitherSide) {
    const Arguments whole = source(pattern(20));
    const Arguments tail = source(pattern(20) + ",trim=start_frame=8");

    const Scoring forward = score({tail, whole}, {.options = "offset=8"});
    EXPECT_TRUE(is_perfect(forward, 12));
    EXPECT_EQ(forward.reference_frames(), sequence(8, 12));

    const Scoring backward =
        score({whole, tail}, {.options = "offset=-8:sync=index", .output = counted_output()});
    EXPECT_TRUE(is_perfect(backward, 12));
    EXPECT_EQ(backward.frames(), sequence(8, 12));
    EXPECT_EQ(backward.output_frames(), 20);
}

TEST_F(FilterTest, OptionsOfLibvmafWrappersRepeatNoFrame) {
    const Scoring scoring =
        score({source(pattern(12)), source(pattern(6))},
              {.options = "repeatlast=1:eof_action=repeat:ts_sync_mode=nearest"});
    EXPECT_TRUE(is_perfect(scoring, 6));
}

TEST_F(FilterTest, ShortestStopsAtEitherEndOfAnEndlessInput) {
    const Arguments endless = source(pattern(1 << 30));
    EXPECT_TRUE(is_perfect(score({endless, source(pattern(6))}, {.options = "shortest=true"}), 6));
    EXPECT_TRUE(
        is_perfect(score({source(pattern(6)), endless}, {.options = "eof_action=endall"}), 6));
}

TEST_F(FilterTest, TimestampsThatStartAgainKeepTheirPairs) {
    const Scoring scoring =
        score({source(pattern(40)), source(pattern(40))},
              {.options = "sync=time", .before = "[0]setpts='mod(N,20)'[a];[a][1]"});
    EXPECT_TRUE(is_perfect(scoring, 40));
}

TEST_F(FilterTest, SegmentsAddUpToASinglePass) {
    const Arguments reference = encode("60.mkv", source(pattern(240, "60")), lossless());
    const Arguments distorted = encode("30.mp4", reference, join({lossy(38), {"-r", "30"}}));
    const Scoring whole = score({distorted, reference}, {.options = "n_subsample=3"});

    const Scoring head = score({distorted, reference}, {.options = "n_subsample=3:window_end=151"});
    const Arguments seek = {"-ss", "1", "-noaccurate_seek"};
    const Scoring tail =
        score({join({seek, distorted}), join({seek, reference})},
              {.options = "n_subsample=3:window_start=151:first_time=1.4|1.4:first_frame=42|84:"
                          "clock_start=0|0:check_time=3|3:check_frame=90|180",
               .global = {"-copyts"}});

    nlohmann::json rows = head.log.at("frames");
    rows.insert(rows.end(), tail.log.at("frames").begin(), tail.log.at("frames").end());
    EXPECT_EQ(rows, whole.log.at("frames"));
    EXPECT_EQ(head.moved() + tail.moved(), whole.moved());
    for (const char* side : {"distorted", "reference"}) {
        EXPECT_EQ(head.unpaired(side) + tail.unpaired(side), whole.unpaired(side));
    }
}

TEST_F(FilterTest, SegmentThatEndsEarlyIsNotComplete) {
    const Arguments clip = source(pattern(10));
    EXPECT_EQ(score({clip, clip}, {.options = "window_end=10"}).log.at("complete"), true);
    EXPECT_EQ(score({clip, clip}, {.options = "window_end=11"}).log.at("complete"), false);
}

TEST_F(FilterTest, SegmentWithWrongFrameNumbersIsRefused) {
    const Arguments clip = source(pattern(10));
    EXPECT_TRUE(is_refused(attempt({clip, clip}, {.options = "check_time=0.2|0.2:check_frame=5|6"}),
                           {"is number 5", "says 6"}));
    EXPECT_TRUE(
        is_refused(attempt({clip, clip}, {.options = "first_time=0.02|0"}), {"first_time"}));
}

} // namespace
} // namespace s2vk::test
