// The viewer's pictures are the frames that were scored, however they were timed and stored.
#include <gmock/gmock.h>

#include "page/reports.hpp"
#include "report_page/drawing.hpp"
#include "report_page/html_report.hpp"
#include "report_page/scored_frames.hpp"

namespace s2vk::test {
namespace {

struct Timing {
    std::string name;
    std::string script;
    std::string arguments;
    /// The barcodes of a reference frame, and of the encode's frame that meets the frame of that
    /// barcode.
    int (*encode_shows)(int barcode) = [](int barcode) { return barcode; };
    int (*reference_shows)(int frame) = [](int frame) { return frame; };
};

void PrintTo(const Timing& timing, std::ostream* text) {
    *text << timing.name;
}

std::vector<Timing> timings() {
    const auto same = [](int barcode) { return barcode; };
    const auto frozen = [](int barcode) { return barcode >= 40 && barcode <= 64 ? 39 : barcode; };
    const std::string freeze =
        "ff -i coded.mkv -filter_complex 'split[a][b];[a][b]freezeframes=40:64:39' $lossy e.mp4\n";
    const std::string late = "ff -f lavfi -i anullsrc -itsoffset 2 -i coded.mkv -map 0 -map 1 -t 6 "
                             "$lossless -c:a flac late.mkv\n";
    const std::string padded = late + "ff -i late.mkv -an -fps_mode cfr $lossy e.mp4";
    const std::string plain = "ff -i coded.mkv $lossy e.mp4\n";
    const std::string seekable = "ff -i coded.mkv $lossless r.ts\n";
    return {
        {"Stutter", "ff -i coded.mkv -vf 'shuffleframes=0 0 0 0 0' $lossy e.mp4", "coded.mkv e.mp4",
         [](int barcode) { return barcode / 5 * 5; }},
        {"Reversed", "ff -i coded.mkv -vf 'shuffleframes=4 3 2 1 0' $lossy e.mp4",
         "coded.mkv e.mp4", [](int barcode) { return barcode / 5 * 5 + 4 - barcode % 5; }},
        {"Blink",
         "ff -i coded.mkv -filter_complex 'split[a][b];[a][b]freezeframes=40:43:39' $lossy e.mp4",
         "coded.mkv e.mp4", [](int barcode) { return barcode / 4 == 10 ? 39 : barcode; }},
        {"Freeze", freeze, "coded.mkv e.mp4", frozen},
        {"FreezeAgainstALateStart", freeze + late, "late.mkv e.mp4", frozen},
        {"FreezeInSegments", freeze + seekable, "r.ts e.mp4 -j2", frozen},
        {"FrameCutWithNoGap",
         "ff -i coded.mkv -vf \"select='not(eq(n,40))',setpts=N/25/TB\" $lossless e.mp4",
         "coded.mkv e.mp4"},
        {"LeadIn", padded, "late.mkv e.mp4"},
        {"LeadInInSegments", padded, "late.mkv e.mp4 -j4"},
        {"KeyFramesThatDefeatASeek",
         "ff -r 60 -i coded.mkv -vf fade=in:0:3:alpha=1 $lossy r.mov\n"
         "ff -i r.mov $lossy -crf 34 -force_key_frames 'expr:eq(n,1)' e.flv",
         "r.mov e.flv -j4"},
        {"IntraRefresh", seekable + "ff -i coded.mkv $lossy -x264-params intra-refresh=1 e.mp4",
         "r.ts e.mp4 -j4"},
        {"Slides",
         "ff -i coded.mkv -vf \"select='not(mod(n,10))'\" -fps_mode vfr -c:v ffv1 r.mkv\n"
         "ff -i r.mkv -vf fps=25 -c:v ffv1 e.mkv",
         "r.mkv e.mkv --sync time", same, [](int frame) { return 10 * frame; }},
        {"VariableRateWithItsTimesLost",
         "ff -i coded.mkv -vf \"select='lt(n,50)+not(mod(n,2))'\" -fps_mode vfr $lossless r.mp4\n"
         "ff -i r.mp4 -fps_mode passthrough e.y4m",
         "r.mp4 e.y4m --sync index", same,
         [](int frame) { return std::max(frame, 2 * frame - 50); }},
        {"GapInTheTimes",
         "ff -i coded.mkv -frames:v 50 $lossy 1.ts\n"
         "ff -ss 2 -i coded.mkv $lossy -output_ts_offset 5 2.ts; cat 1.ts 2.ts >e.ts",
         "coded.mkv e.ts --sync index"},
        {"JoinedStreams",
         "ff -i coded.mkv $lossy -f segment -segment_time 2 -reset_timestamps 1 %d.ts\n"
         "cat 0.ts 1.ts >e.ts",
         "coded.mkv e.ts"},
        {"Excerpt", "ff -ss 1.2 -i coded.mkv -t 2 $lossless e.mp4", "coded.mkv e.mp4"},
        {"Subsampled", "ff -i coded.mkv -c:v libsvtav1 -preset 12 e.mp4",
         "coded.mkv e.mp4 --n-subsample 4"},
        {"Leader", plain + "ff -ss 0.8 -i coded.mkv -c:v ffv1 r.mkv", "r.mkv e.mp4 --offset -20",
         same, [](int frame) { return frame + 20; }},
        {"HalfRate", "ff -r 60 -i coded.mkv $lossless r.mp4; ff -i r.mp4 -r 30 $lossy e.mp4",
         "r.mp4 e.mp4"},
        {"DoubleRate", "ff -i coded.mkv -vf fps=50 $lossy e.mp4", "coded.mkv e.mp4 --sync time"},
        {"Stretch", plain, "coded.mkv e.mp4 --start 33 --end 77"},
        {"Filtered", "ff -i coded.mkv -vf vflip $lossy e.mp4",
         "coded.mkv e.mp4 --ref-vf framestep=2 --vf framestep=2,vflip", same,
         [](int frame) { return 2 * frame; }},
        {"OpenGops",
         "ff -i coded.mkv r.y4m\n"
         "ff -i coded.mkv -c:v libx265 -preset ultrafast -x265-params keyint=12:log-level=0 e.mkv",
         "r.y4m e.mkv"},
        {"UnindexedCodec", "ff -i coded.mkv -c:v mpeg2video -q 3 -bf 2 e.mpg", "coded.mkv e.mpg"},
        {"ResizedMidway",
         "ff -i coded.mkv -frames:v 50 $lossy 1.h264\n"
         "ff -ss 2 -i coded.mkv -s 64x36 $lossy 2.h264; cat 1.h264 2.h264 >e.h264",
         "coded.mkv e.h264"},
        {"Animation",
         "ff -i coded.mkv -frames:v 30 -pix_fmt rgb24 r.apng; ff -i r.apng -c:v libwebp_anim "
         "e.webp",
         "r.apng e.webp"},
    };
}

class ScoredPair : public WithBarcodes, public testing::WithParamInterface<Timing> {
protected:
    static void expect_pair(int frame, const Rgba& reference, const Rgba& encode) {
        const int due = GetParam().reference_shows(frame);
        EXPECT_EQ(reference.barcode(), due) << "frame " << frame;
        EXPECT_EQ(encode.barcode(), GetParam().encode_shows(due)) << "frame " << frame;
    }
};

TEST_P(ScoredPair, IsShown) {
    make(GetParam().script);
    const Json viewer = data_of(report_of(GetParam().arguments))["clips"][0]["viewer"];
    ASSERT_EQ(viewer["notes"], Json::array());
    ASSERT_EQ(viewer["frames"].size(), 3);
    for (const Json& frame : viewer["frames"]) {
        expect_pair(frame["frame"], Rgba::of_text(frame["reference"]["picture"]),
                    Rgba::of_text(frame["encodes"][0]["rendering"]["picture"]));
    }

    // The worst frames may all be early ones, so these go through the whole clip.
    const Study study = logged_study();
    const std::vector<Sample>& samples = study.encodes[0].samples;
    std::vector<Offer> offers;
    for (auto index = std::ssize(samples) - 1; index >= 0; index -= 13) {
        offers.push_back({samples[index].reference_frame, {}});
    }
    const Drawing drawing = draw_frames(study, offers, std::array<size_t, 1>{0}, {0, 0, 128, 72});
    for (const DrawnFrame& frame : drawing.frames) {
        expect_pair(static_cast<int>(frame.offer.reference_frame),
                    Rgba::of_webp(frame.reference.value_or(Rendering{}).picture),
                    Rgba::of_webp(frame.encodes[0].value_or(Rendering{}).picture));
    }
}

INSTANTIATE_TEST_SUITE_P(Timings, ScoredPair, testing::ValuesIn(timings()),
                         testing::PrintToStringParamName());

using Seeking = WithBarcodes;

TEST_F(Seeking, DecodesNothingBeforeTheKeyFrame) {
    make("ff -i coded.mkv $lossy whole.mp4; spoil='-bsf:v noise=amount=20*eq(n\\,10)'\n"
         "ff -i whole.mp4 -c copy $spoil inter.mp4; ff -i coded.mkv -c:v ffv1 -level 3 $spoil "
         "intra.mkv");
    for (const char* name : {"inter.mp4", "intra.mkv"}) {
        Source source;
        source.path = folder / name;
        const auto fetch = [&](bool seeks) {
            return fetch_scored_frames(source, parse_overrides({}, false), {77}, {.seeks = seeks});
        };
        EXPECT_THROW(fetch(false), InputFault) << name;
        const Study study = made_up_study(1, 1, [](int, int64_t) { return 0; });
        const Rendering shown = render_reference(study, *fetch(true).at(77), {0, 0, 128, 72});
        EXPECT_EQ(Rgba::of_webp(shown.picture).barcode(), 77) << name;
    }
}

using WrongFrame = WithBarcodes;

TEST_F(WrongFrame, IsLeftOut) {
    make("ff -i coded.mkv $lossy a.mp4; cp a.mp4 b.mp4");
    report_of("coded.mkv a.mp4 b.mp4");
    Study study = logged_study();
    for (Sample& sample : study.encodes[1].samples) {
        sample.frame ^= 1;
    }
    const Report report = html_report({&study, 1});
    EXPECT_THAT(report.notes, testing::ElementsAre(testing::HasSubstr(
                                  "b.mp4: the frames no longer give their logged scores")));
    const Json encodes = data_of(report.html)["clips"][0]["viewer"]["frames"][0]["encodes"];
    EXPECT_TRUE(encodes[0]["rendering"].is_object());
    EXPECT_TRUE(encodes[1]["rendering"].is_null());
}

} // namespace
} // namespace s2vk::test
