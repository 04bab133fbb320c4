// Which frames the viewer offers, what their pixels are, and how they keep to the page's size.
#include <gmock/gmock.h>

#include "page/reports.hpp"
#include "report_page/html_report.hpp"

namespace s2vk::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Json frames_of(const std::string& html, int clip = 0) {
    return data_of(html)["clips"][clip]["viewer"]["frames"];
}

class ViewerPictures : public WithBarcodes {
protected:
    struct Shown {
        Rgba reference;
        Rgba encode;
        Json area;
    };

    Shown first_shown(const std::string& arguments, int encode = 0) {
        const Json viewer = data_of(report_of(arguments))["clips"][0]["viewer"];
        EXPECT_EQ(viewer["notes"], Json::array());
        const Json& frame = viewer["frames"].at(0);
        const Json& rendering = frame["encodes"][encode]["rendering"];
        return {Rgba::of_text(frame["reference"]["picture"]), Rgba::of_text(rendering["picture"]),
                rendering["area"]};
    }

    /// The most that a picture differs from a file of raw RGBA.
    int distance(const Rgba& picture, const std::string& raw) {
        const std::string expected = read_file(folder / raw);
        EXPECT_EQ(picture.bytes.size(), expected.size());
        int most = 0;
        for (size_t index = 0; index < std::min(expected.size(), picture.bytes.size()); ++index) {
            most = std::max(most,
                            std::abs(picture.bytes[index] - static_cast<uint8_t>(expected[index])));
        }
        return most;
    }
};

TEST_F(ViewerPictures, AreOfEachEncodesWorstFrameAndWhereTwoDifferMost) {
    make("damage() { echo \"drawbox=$1:32:$2:$2:t=fill:enable='eq(n,$3)'\"; }\n"
         "ff -i coded.mkv -vf $(damage 8 30 20),$(damage 98 20 55) $lossless a.mp4\n"
         "ff -i coded.mkv -vf $(damage 8 30 20),$(damage 8 40 80) $lossless b.mp4\n"
         "ff -i a.mp4 -vf $(damage 8 40 80) $lossless c.mp4");
    std::map<std::string, int> offered;
    std::map<int, Json> hottest;
    for (const Json& frame : frames_of(report_of("coded.mkv c.mp4 b.mp4"))) {
        hottest[frame["frame"]] = frame["encodes"][0]["rendering"]["hottest"];
        for (const Json& reason : frame["reasons"]) {
            offered[to_text(reason)] = frame["frame"];
        }
    }
    EXPECT_EQ(offered[R"({"encode":0,"other":null,"rank":0})"], 80);
    EXPECT_EQ(offered[R"({"encode":1,"other":null,"rank":1})"], 20);
    EXPECT_EQ(offered[R"({"encode":0,"other":1,"rank":0})"], 55);
    EXPECT_EQ(hottest[55], Json({112, 48}));
}

TEST_F(ViewerPictures, OfStillsKeepEveryCodeAndTheirAlpha) {
    make("ff -f lavfi -i "
         "\"color=s=256x16,format=gbrap,geq=r=X:g=255-X:b='mod(7*X+Y,256)':a=15+16*Y\" "
         "-frames:v 1 r.png\n"
         "ff -i r.png -vf hflip e.png; ff -i r.png -f rawvideo -pix_fmt rgba r.raw\n"
         "ff -i e.png -f rawvideo -pix_fmt rgba e.raw");
    const Shown shown = first_shown("r.png e.png");
    EXPECT_EQ(distance(shown.reference, "r.raw"), 0);
    EXPECT_EQ(distance(shown.encode, "e.raw"), 0);
}

TEST_F(ViewerPictures, OfVideoAreWhatZimgMakesOfTheLoggedTags) {
    // The reference and the second encode have only the first one's matrix to go by.
    make("ff -i coded.mkv -frames:v 1 -vf gblur=sigma=4 -chroma_sample_location left r.y4m\n"
         "ff -i r.y4m -vf setparams=colorspace=bt709 $lossy tagged.mp4\n"
         "ff -i r.y4m -s 64x36 -pix_fmt yuv420p10le -strict -1 small.y4m\n"
         "for name in r small; do ff -i $name.y4m -f rawvideo -vf "
         "zscale=128:72:min=709:rin=tv:cin=left:f=bicubic:param_a=0:param_b=0.5,format=gbrp,"
         "format=rgba $name.raw; done");
    const Shown shown = first_shown("r.y4m tagged.mp4 small.y4m", 1);
    EXPECT_LE(distance(shown.reference, "r.raw"), 1);
    EXPECT_LE(distance(shown.encode, "small.raw"), 3) << "zimg mirrors the edges";
}

TEST_F(ViewerPictures, OfCroppedEncodesLieOnTheCommonArea) {
    make("ff -i coded.mkv -frames:v 3 -vf format=gray r.y4m\n"
         "ff -i r.y4m -vf crop=120:64:8:4 cropped.y4m; ff -i r.y4m -vf lut=y=val*0.9 whole.y4m");
    const Shown shown = first_shown("r.y4m whole.y4m cropped.y4m --align crop", 1);
    ASSERT_EQ(shown.area, Json({8, 4, 120, 64}));
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 120; ++x) {
            ASSERT_EQ(shown.encode.at(x, y), shown.reference.at(x + 8, y + 4));
        }
    }
}

TEST_F(ViewerPictures, OfInterlacedVideoKeepEachFieldsColour) {
    make("for sampling in 420 422; do ff -f lavfi -i color=s=64x32:d=0.04 -c:v ffv1 -vf "
         "\"format=yuv${sampling}p,geq=126:'100+56*mod(Y,2)':128:i=n,setfield=tff\" $sampling.mkv; "
         "done");
    const Shown shown = first_shown("422.mkv 420.mkv");
    EXPECT_GT(shown.encode.at(0, 11, 2) - shown.encode.at(0, 10, 2), 100);
    EXPECT_EQ(shown.encode.bytes, shown.reference.bytes);
}

TEST_F(ViewerPictures, AreShownThroughTheirProfiles) {
    make("ff -i coded.mkv -frames:v 1 -pix_fmt rgb24 r.png; ff -i r.png -f rawvideo -pix_fmt rgba "
         "r.raw\n"
         "ff -i r.png -vf zscale=tin=iec61966-2-1:t=linear:pin=709:p=709,format=gbrp16,"
         "setparams=color_trc=unknown:color_primaries=unknown e.png");
    constexpr size_t header_bytes = 33;
    const std::string gamma_of_one("\0\0\0\4gAMA\0\1\x86\xa0\x31\xe8\x96\x5f", 16);
    write_file(folder / "e.png", read_file(folder / "e.png").insert(header_bytes, gamma_of_one));
    EXPECT_LE(distance(first_shown("r.png e.png").encode, "r.raw"), 1);
}

TEST_F(ViewerPictures, ComeFromTheDecoderThatWasScored) {
    // An option for video has FFmpeg read the file in place of libjxl, and no log tells of that.
    make("ff -i coded.mkv -frames:v 1 -pix_fmt rgb24 r.png; ff -i r.png -distance 4 e.jxl\n"
         "ff -i e.jxl -f rawvideo -pix_fmt rgba e.raw");
    EXPECT_EQ(distance(first_shown("r.png e.jxl --start 0").encode, "e.raw"), 0);
}

TEST_F(ViewerPictures, OfHdrClipNoHighlight) {
    make("ff -f lavfi -i color=s=128x16:d=0.04 -c:v ffv1 -vf 'format=yuv420p10le,"
         "geq=64+876*X/127:512:512,setparams=color_trc=smpte2084:color_primaries=bt2020' pq.mkv");
    const Rgba ramp = first_shown("pq.mkv pq.mkv").encode;
    EXPECT_EQ(ramp.at(0, 0), 0);
    EXPECT_NEAR(ramp.at(74, 0), 210, 15) << "203 nits, HDR's white";
    EXPECT_NEAR(ramp.at(127, 0), 254, 1);
    for (int x = 16; x < 128; x += 4) {
        EXPECT_GT(ramp.at(x, 0), ramp.at(x - 4, 0)) << x;
    }
}

TEST_F(ViewerPictures, GetFewerAndThenSmallerToFitThePage) {
    make("ff -i coded.mkv -frames:v 20 -vf scale=384:216,noise=alls=30 r.y4m\n"
         "ff -i r.y4m -vf drawbox=330:170:40:40:t=fill a.y4m; cp a.y4m b.y4m");
    report_of("r.y4m a.y4m b.y4m");
    const Study study = logged_study();
    const Report whole = html_report({&study, 1});
    ASSERT_EQ(frames_of(whole.html).size(), 3);
    const size_t frame_bytes = to_text(frames_of(whole.html)[0]).size();
    const size_t other_bytes = whole.html.size() - 3 * frame_bytes;
    const auto fitted = [&](std::span<const Study> clips, double frames) {
        const size_t limit = other_bytes + static_cast<size_t>(frames * frame_bytes);
        Report report = html_report(clips, limit);
        EXPECT_LE(report.html.size(), limit);
        return report;
    };

    const Report fewer = fitted({&study, 1}, 10);
    EXPECT_EQ(frames_of(fewer.html), Json({frames_of(whole.html)[0], frames_of(whole.html)[1]}));
    EXPECT_THAT(fewer.notes, testing::IsEmpty());

    const Report shared = fitted(std::array{study, study}, 2.5);
    EXPECT_EQ(frames_of(shared.html, 0).size(), 1);
    EXPECT_EQ(frames_of(shared.html, 1).size(), 1);

    const Report part = fitted({&study, 1}, 0.3);
    EXPECT_THAT(part.notes, ElementsAre(HasSubstr("only a part of one frame")));
    const Json rendering = frames_of(part.html)[0]["encodes"][1]["rendering"];
    const Rgba cut = Rgba::of_text(rendering["picture"]);
    const Rgba uncut =
        Rgba::of_text(frames_of(whole.html)[0]["encodes"][1]["rendering"]["picture"]);
    const int left = rendering["area"][0];
    const int top = rendering["area"][1];
    EXPECT_GT(left + cut.width, 360) << "it holds the damage";
    for (int x = 0; x < cut.width; ++x) {
        ASSERT_EQ(cut.at(x, 5), uncut.at(left + x, top + 5));
    }

    EXPECT_THAT(fitted({&study, 1}, 0).notes, ElementsAre(HasSubstr("no room for pictures")));
}

TEST(ReportSize, DoesNotGrowWithLengthOrWithPairs) {
    const auto noise = [](int encode, int64_t frame) {
        return 60 + 30 * std::sin(frame * frame % 100'003 + encode);
    };
    for (const Study& study :
         {made_up_study(2, 2 * 3600 * 24, noise), made_up_study(60, 4000, noise)}) {
        const std::string html = html_report({&study, 1}).html;
        EXPECT_LT(html.size(), default_report_bytes / 20);
        EXPECT_LE(data_of(html)["clips"][0]["contests"].size(), study.encodes.size());
    }
}

} // namespace
} // namespace s2vk::test
