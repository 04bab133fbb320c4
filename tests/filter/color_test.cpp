#include <cmath>
#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

class Color : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(Color);

std::string tagged(const std::string& graph, const std::string& tags) {
    return graph + ",setparams=" + tags;
}

constexpr const char* bt709 = "colorspace=bt709:color_trc=bt709:color_primaries=bt709:range=tv";

TEST_P(Color, UntaggedInputTakesTheOthersTags) {
    const Arguments plain = source(pattern(2));
    const Arguments with_tags = source(tagged(pattern(2), bt709));
    const Recipe no_scaler = {.global = {"-noauto_conversion_filters"}};
    EXPECT_TRUE(is_perfect(score({plain, with_tags}, no_scaler), 2));
    EXPECT_TRUE(is_perfect(score({with_tags, plain}, no_scaler), 2));
}

TEST_P(Color, EachInputIsReadByItsOwnRange) {
    const std::string full = pattern(1) + ",hue=s=0.3,scale=out_range=pc";
    const Arguments limited = source(full + ",scale=out_range=tv");
    const Scoring scoring =
        score({source(full), source(full + ",format=yuvj420p"), limited}, {.options = "inputs=2"});
    EXPECT_GT(scoring.scores(0).at(0), 90);
    EXPECT_EQ(scoring.scores(1), scoring.scores(0));
    EXPECT_LT(score({source(full), limited}, {.options = "range=tv"}).scores().at(0), 85);
}

TEST_P(Color, RelabelledSitingIsIgnored) {
    const Arguments centred =
        encode("a.y4m", source(pattern(2)), {"-chroma_sample_location", "center"});
    const Arguments left =
        encode("a.mp4", centred, join({lossless(), {"-vf", "setparams=chroma_location=left"}}));
    const Scoring scoring = score({left, centred});
    EXPECT_TRUE(is_perfect(scoring, 2));
    EXPECT_EQ(scoring.log.at("settings").at("distorted").at(0).at("siting"), "center");
}

TEST_P(Color, UntaggedEncodeOfAWidePngIsBt601) {
    const Arguments png = encode("a.png", source("testsrc=s=1280x32:d=0.04"), {});
    const Arguments encoded = encode("a.y4m", png, {"-pix_fmt", "yuv444p"});
    const Scoring untagged = score({encoded, png});
    EXPECT_THAT(untagged.outcome.err, HasSubstr("BT.601"));
    EXPECT_GT(untagged.scores().at(0), 85);
    EXPECT_EQ(
        untagged.scores(),
        score({encoded, png}, {.before = "[0]setparams=colorspace=bt470bg[a];[a][1]"}).scores());
}

TEST_P(Color, ExtremeHdrCodesScoreFinitely) {
    const std::string codes = "color=s=64x64:d=0.04,format=yuv444p10,"
                              "geq='mod(X*16+{},1024)':'1023*mod(Y,2)':'1023*gt(Y,31)'";
    for (const char* curve : {"smpte2084", "arib-std-b67"}) {
        const std::string tags =
            std::format("colorspace=bt2020nc:color_primaries=bt2020:color_trc={}", curve);
        const auto clip = [&](int shift) {
            return source(tagged(std::vformat(codes, std::make_format_args(shift)), tags));
        };
        const Scoring scoring = score({clip(15), clip(0)});
        EXPECT_TRUE(std::isfinite(scoring.scores().at(0)));
        EXPECT_LT(scoring.scores().at(0), 100);
        EXPECT_THAT(scoring.outcome.err, HasSubstr("SDR"));
    }
}

TEST_F(FilterTest, OverridesActAsTags) {
    const std::string tags =
        "colorspace=bt2020nc:color_trc=bt470m:color_primaries=smpte432:range=pc";
    const Arguments distorted = source(tagged(noisy_pattern(1), bt709));
    const Arguments reference = source(tagged(pattern(1), bt709));
    const Arguments retagged = source(tagged(pattern(1), tags));

    EXPECT_EQ(score({distorted, reference},
                    {.options = "matrix=bt2020nc:transfer=gamma22:primaries=smpte432:range=full"})
                  .scores(),
              score({source(tagged(noisy_pattern(1), tags)), retagged}).scores());
    EXPECT_EQ(score({distorted, reference}, {.options = "ref_matrix=bt2020nc:ref_transfer=bt470m:"
                                                        "ref_primaries=smpte432:ref_range=pc"})
                  .scores(),
              score({distorted, retagged}).scores());
}

TEST_F(FilterTest, UnsupportedTagNamesItsOverride) {
    const Arguments clip = source(tagged(pattern(1), "color_trc=log100"));
    EXPECT_TRUE(is_refused(attempt({clip, clip}), {"log100", "transfer"}));
    EXPECT_TRUE(is_perfect(score({clip, clip}, {.options = "transfer=bt709"}), 1));
}

TEST_F(FilterTest, ChromaKernelsDiffer) {
    const std::string sharp = "testsrc=s=96x54:d=0.04,format=yuv444p";
    const std::vector inputs = {source(sharp + ",scale,format=yuv420p"), source(sharp)};
    const std::vector<double> bicubic = score(inputs).scores();
    for (const std::string kernel : {"bilinear", "nearest"}) {
        const Scoring scoring = score(inputs, {.options = "chroma=" + kernel});
        EXPECT_EQ(scoring.log.at("settings").at("chroma"), kernel);
        EXPECT_NE(scoring.scores(), bicubic);
    }
}

TEST_F(FilterTest, ADamagedProfileIsRefusedWithItsOverride) {
    // A JPEG's APP2 segment carries a profile, whose bytes FFmpeg passes on unread.
    encode("plain.jpg", source(pattern(1)), {});
    using namespace std::string_literals;
    const std::string segment = "\xff\xe2\x00\x14ICC_PROFILE\x00\x01\x01test"s;
    write_file(folder_ / "profiled.jpg", read_file(folder_ / "plain.jpg").insert(2, segment));

    const std::vector inputs = {file(folder_ / "plain.jpg"), file(folder_ / "profiled.jpg")};
    EXPECT_TRUE(is_refused(attempt(inputs), {"profile that is damaged", "ref_transfer"}));
    EXPECT_TRUE(is_perfect(score(inputs, {.options = "ref_transfer=iec61966-2-1"}), 1));
}

} // namespace
} // namespace s2vk::test
