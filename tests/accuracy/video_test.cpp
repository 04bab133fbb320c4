// Crops, fields and HDR, through the command and the filter.

#include <format>

#include "accuracy/scoring.hpp"

extern "C" {
#include <libavutil/dovi_meta.h>
#include <libavutil/imgutils.h>

#include "frame_format.h"
}

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

constexpr const char* moving = "testsrc2=s=160x90:r=25:d=0.2,scroll=h=0.01,format=yuv420p";
constexpr const char* woven = "testsrc2=s=160x90:r=50:d=0.6,scroll=h=0.02,format=yuv422p,"
                              "interlace=lowpass=0";
constexpr const char* pq_tags =
    "setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc";

class Video : public ThroughFfmpeg {
protected:
    [[nodiscard]] std::string exact(const std::string& name, const std::string& graph) const {
        return make(name + ".mkv", graph, {"-c:v", "ffv1"});
    }

    [[nodiscard]] std::string lossy(const std::string& name, const std::string& graph,
                                    const std::string& crf = "20") const {
        return make(name + ".mp4", graph, {"-pix_fmt", "yuv420p", "-crf", crf});
    }

    void expect_refusal(const Arguments& arguments,
                        const testing::Matcher<std::string>& words) const {
        const Outcome outcome = command(arguments, backend()).outcome;
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, words);
    }

    [[nodiscard]] virtual std::string backend() const { return "cpu"; }
};

class VideoOnEachBackend : public Video, public testing::WithParamInterface<std::string> {
protected:
    [[nodiscard]] std::string backend() const override { return GetParam(); }
};

INSTANTIATE_TEST_SUITE_P(Accuracy, VideoOnEachBackend, testing::Values("cpu", "vulkan"),
                         [](const auto& backend) { return backend.param; });

TEST_P(VideoOnEachBackend, ATrimmedOrGrownCopyScores100OverTheAreaThatIsNamed) {
    const std::string reference = exact("reference", moving);
    for (const auto& [filter, area] :
         {std::pair{",crop=156:88:0:0", "156x88 at 0,0"}, {",pad=164:92:0:0", "160x90 at 0,0"}}) {
        const CommandRun done =
            command({reference, exact("copy", moving + std::string(filter))}, backend());
        EXPECT_THAT(done.scores(), AllOf(SizeIs(5), Each(100)));
        EXPECT_THAT(done.outcome.err, AllOf(HasSubstr(area), Not(HasSubstr("resampled"))));
        EXPECT_EQ(done.log.at("settings").at("area").at("width"), std::stoi(area));
    }
}

TEST_P(VideoOnEachBackend, ALetterboxChangesNoScore) {
    const std::string encode = lossy("encode", moving);
    const std::string boxed = exact("boxed", std::format("{},pad=160:120:0:14", moving));
    EXPECT_THAT(command({boxed, encode}, backend()).scores(),
                testing::Pointwise(testing::DoubleNear(plain_tolerance),
                                   command({exact("bare", moving), encode}).scores()));
}

TEST_F(Video, TheFilterTellsAFewLinesMoreOrLessFromScaling) {
    const std::string tall = "testsrc2=s=64x1080:d=0.04,format=yuv420p";
    const std::string reference = exact("reference", tall);
    for (const std::string filter : {",crop=64:1072", ",pad=64:1088"}) {
        EXPECT_THAT(scores(reference, exact("copy", tall + filter), "backend=cpu"),
                    testing::ElementsAre(100));
    }
    const Outcome scaled =
        compare(reference, exact("copy", tall + ",scale=64:1072,setsar=1"), "backend=cpu");
    EXPECT_TRUE(scaled.ok()) << scaled;
    EXPECT_THAT(scaled.err,
                AllOf(HasSubstr("resampled from 64x1072"), Not(HasSubstr("common area"))));
}

TEST_F(Video, ACropIsFoundAfterABlackLeaderHoweverTheRunIsSplit) {
    const std::string clip =
        "testsrc2=s=160x90:r=25:d=3,scroll=h=0.01,format=yuv420p,tpad=start=45";
    const std::string reference = make("reference.mp4", clip, {"-qp", "0", "-g", "10"});
    const std::string encode = make("encode.mp4", clip + ",crop=156:88:4:2", {"-g", "10"});
    const CommandRun whole = command({reference, encode, "-j1"});
    EXPECT_THAT(whole.outcome.err, AllOf(HasSubstr("156x88 at 4,2"), Not(HasSubstr("resampled"))));
    EXPECT_EQ(command({reference, encode, "-j4"}).scores(), whole.scores());
}

TEST_F(Video, ACropIsNotTakenForAShiftInAPanAndARealShiftIsFound) {
    const std::string pan = "testsrc2=s=320x90:r=25:d=2.4,noise=alls=40,gblur=sigma=2,crop=160:90:"
                            "n:0:exact=1,format=yuv420p";
    const std::string reference = make("reference.mp4", pan, {"-qp", "0", "-g", "10"});
    const std::string encode =
        make("encode.mp4", pan + ",crop=154:90:0:0,select='not(eq(n,30))',setpts=N/25/TB",
             {"-qp", "0", "-g", "10"});
    for (const char* jobs : {"-j1", "-j3"}) {
        const CommandRun done = command({reference, encode, jobs});
        EXPECT_THAT(done.scores(), AllOf(SizeIs(59), Each(100)));
        EXPECT_THAT(done.outcome.err, Not(HasSubstr("one pass")));
    }
}

TEST_F(Video, FlatPicturesOfAnotherSizeNeedAnOptionAndEitherWorks) {
    const std::string reference = exact("reference", "color=gray:160x90:d=0.1");
    const std::string copy = exact("copy", "color=gray:156x88:d=0.1");
    expect_refusal({reference, copy}, AllOf(HasSubstr("--align scale"), HasSubstr("--align crop")));
    EXPECT_THAT(compare(reference, copy, "backend=cpu").err,
                AllOf(HasSubstr("align=scale"), HasSubstr("align=crop")));
    EXPECT_TRUE(command({reference, copy, "--align", "crop"}).log.at("settings").contains("area"));
    EXPECT_FALSE(
        command({reference, copy, "--align", "scale"}).log.at("settings").contains("area"));
    EXPECT_THAT(scores(reference, copy, "backend=cpu:align=crop"), Each(100));
}

TEST_P(VideoOnEachBackend, InterlacedChromaIsUpsampledWithinEachField) {
    const auto tinted = [&](const std::string& sampling) {
        return exact(sampling, std::format("color=s=160x92:d=0.08,format=yuv{}p,"
                                           "geq=126:'100+56*mod(Y,2)':128:i=n,setfield=tff",
                                           sampling));
    };
    EXPECT_THAT(command({tinted("422"), tinted("420")}, backend()).scores(),
                AllOf(SizeIs(2), Each(100)));
}

TEST_P(VideoOnEachBackend, ADeinterlacedEncodeIsRefusedAndTheAdviceWorks) {
    const std::string reference = exact("reference", woven);
    const std::string encode = lossy("encode", std::format("{},bwdif=0", woven));
    expect_refusal({reference, encode},
                   AllOf(HasSubstr("was deinterlaced"), HasSubstr("--ref-vf bwdif")));
    EXPECT_THAT(command({reference, encode, "--ref-vf", "bwdif=0"}).scores(), SizeIs(15));
}

TEST_F(Video, AnEncodeAtTheFieldRateIsRefusedByTheFilter) {
    const Outcome outcome =
        compare(exact("reference", woven), lossy("encode", std::format("{},yadif=1", woven)),
                "backend=cpu");
    EXPECT_TRUE(outcome.refused()) << outcome;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("was deinterlaced"), HasSubstr("bwdif")));
}

TEST_F(Video, AnEncodeThatOnlyLostTheFlagIsScoredHoweverPoor) {
    const std::string reference = exact("reference", woven);
    for (const char* crf : {"20", "45"}) {
        EXPECT_THAT(
            command({reference, lossy("encode", std::format("{},setfield=prog", woven), crf)})
                .scores(),
            SizeIs(15));
    }
}

TEST_P(VideoOnEachBackend, FilmAgainstItsTelecineIsRefusedAndTheAdviceWorks) {
    const std::string film = "testsrc2=s=160x90:r=24000/1001:d=1,scroll=h=0.02,format=yuv420p";
    const std::string reference = exact("reference", film + ",telecine");
    const std::string encode = lossy("encode", film);
    expect_refusal({reference, encode},
                   AllOf(HasSubstr("telecined"), HasSubstr("--ref-vf fieldmatch,decimate")));
    EXPECT_THAT(command({reference, encode, "--ref-vf", "fieldmatch,decimate"}).scores(),
                SizeIs(24));
}

TEST_P(VideoOnEachBackend, HdrIsScoredInTheFastModeUnlessAskedOtherwise) {
    const std::string ramp =
        std::format("color=s=320x180:d=0.04,format=yuv420p10le,geq=64+876*X/W:512:512,{}", pq_tags);
    const Arguments pair = {
        exact("bright", ramp),
        exact("dithered", ramp + ",geq='min(940,lum(X,Y)+not(mod(X+Y*W,11)))':512:512:i=n")};
    const CommandRun by_default = command(pair, backend());
    EXPECT_EQ(by_default.log.at("settings").at("mode"), "fast");
    EXPECT_NEAR(by_default.scores().at(0), scores(pair[0], pair[1], "backend=cpu:mode=fast").at(0),
                1e-3);
    EXPECT_EQ(scores(pair[0], pair[1], "backend=cpu"), command(pair).scores());
    EXPECT_LT(command(join({pair, {"--mode", "reference"}})).scores().at(0),
              by_default.scores().at(0));
}

TEST_P(VideoOnEachBackend, HdrAgainstSdrIsRefusedButUntaggedTenBitsInherit) {
    const std::string deep = std::format("{},format=yuv420p10le", moving);
    const std::string hdr = exact("hdr", deep + "," + pq_tags);
    const auto names_remedies =
        AllOf(HasSubstr("tone-map"), HasSubstr("transfer option to smpte2084"));
    expect_refusal({hdr, exact("plain", moving)}, names_remedies);
    expect_refusal({hdr, exact("sdr", deep + ",setparams=color_trc=bt709")}, names_remedies);
    EXPECT_THAT(command({hdr, exact("untagged", deep)}, backend()).scores(), Each(100));
    EXPECT_THAT(command({hdr, "sdr.mkv", "--transfer", "smpte2084"}).scores(), Each(100));
}

TEST_P(VideoOnEachBackend, DolbyVisionProfile5IsRefusedByName) {
    const std::string clip =
        make("dolby.mp4", moving, {"-bsf:v", "h264_metadata=matrix_coefficients=15"});
    expect_refusal({clip, clip}, HasSubstr("Dolby Vision profile 5"));
}

TEST(FrameFormat, DolbyVisionProfile5IsKnownByItsMetadataAndProfile8IsYuv) {
    for (const auto& [rpu_profile, matrix] :
         {std::pair{0, AVCOL_SPC_IPT_C2}, {1, AVCOL_SPC_UNSPECIFIED}}) {
        AVFrame* frame = av_frame_alloc();
        frame->format = AV_PIX_FMT_YUV420P10;
        size_t size = 0;
        AVDOVIMetadata* metadata = av_dovi_metadata_alloc(&size);
        av_dovi_get_header(metadata)->vdr_rpu_profile = rpu_profile;
        av_dovi_get_header(metadata)->bl_video_full_range_flag = 1;
        av_frame_new_side_data_from_buf(
            frame, AV_FRAME_DATA_DOVI_METADATA,
            av_buffer_create(reinterpret_cast<uint8_t*>(metadata), size, nullptr, nullptr, 0));
        constexpr int no_overrides[S2_TAG_COUNT] = {-1, -1, -1, -1};
        S2vkFormat format;
        ff_s2_describe(frame, no_overrides, &format);
        av_frame_free(&frame);
        EXPECT_EQ(format.matrix, matrix);
    }
}

TEST(LargestFrame, IsTheOneThatTheManualStates) {
    EXPECT_EQ(av_image_check_size(16255, 16255, 0, nullptr), 0);
    EXPECT_LT(av_image_check_size(16256, 16256, 0, nullptr), 0);
}

} // namespace
} // namespace s2vk::test
