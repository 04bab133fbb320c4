// Photographs and camera clips from Debian's libjxl-testdata and forensics-samples-files.

#include <gmock/gmock.h>

#include "accuracy/scoring.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Gt;
using testing::Lt;
using testing::Not;
using testing::SizeIs;

constexpr const char* flower = "libjxl-testdata/jxl/flower/";
constexpr const char* camera = "forensics-samples/original-files/";

struct Medium {
    const char* name;
    const char* folder;
    const char* file;
    const char* filter = "null";

    [[nodiscard]] std::string path() const { return real_media() / "usr/share" / folder / file; }
};

std::ostream& operator<<(std::ostream& stream, const Medium& medium) {
    return stream << medium.file;
}

class RealPicture : public WithOutsideTools, public testing::WithParamInterface<Medium> {};

// PPM carries no colour chunks, so both programs read the same plain sRGB.
TEST_P(RealPicture, ScoresAsLibjxlDoesAtLowMiddleAndNearLosslessQuality) {
    const Arguments as_ppm = {"-frames:v", "1", "-pix_fmt", "rgb24"};
    const std::string reference =
        convert(GetParam().path(), join({{"-vf", GetParam().filter}, as_ppm}), "reference.ppm");
    for (const std::string crf : {"40", "24", "3"}) {
        const std::string encode = convert(
            reference, {"-c:v", "libx264", "-pix_fmt", "yuv444p", "-crf", crf}, "encode.mp4");
        expect_libjxl_score(reference, convert(encode, as_ppm, "crf" + crf + ".ppm"));
    }
}

INSTANTIATE_TEST_SUITE_P(
    Accuracy, RealPicture,
    testing::Values(Medium{"Photograph", "libjxl-testdata/external/wesaturate/500px/",
                           "cvo9xd_keong_macan_srgb8.png"},
                    Medium{"CameraFrame", camera, "movie1/VID_20191220_170832.mp4",
                           "crop=853:481:exact=1"}),
    case_name);

class RealFile : public WithOutsideTools, public testing::WithParamInterface<Medium> {};

// A wrong matrix, range, rotation or pairing would each score far under 70.
TEST_P(RealFile, ScoresWellAgainstItsOwnFineEncode) {
    const std::string source = GetParam().path();
    const std::string encode =
        convert(source, {"-frames:v", "3", "-c:v", "libx264", "-preset", "ultrafast", "-crf", "6"},
                "x.mkv");
    EXPECT_THAT(scores(source, encode, "backend=cpu"),
                AllOf(Not(SizeIs(0)), Each(AllOf(Gt(70), Lt(100)))));
}

INSTANTIATE_TEST_SUITE_P(
    Accuracy, RealFile,
    testing::Values(Medium{"PhoneClip", camera, "movie1/VID_20191220_170832.mp4"},
                    Medium{"ProgramStream", camera, "movie2/movie-hello.mpeg"},
                    Medium{"Jpeg", flower, "flower_small.q85_420_non_interleaved.jpg"},
                    Medium{"TwelveBitPpm", flower, "flower_small.rgb.depth12.ppm"},
                    Medium{"TenBitPgm", flower, "flower_small.g.depth10.pgm"}),
    case_name);

using RealMedia = WithOutsideTools;

TEST_F(RealMedia, AOnePixelJpegIsRefusedWithItsSize) {
    const std::string path =
        Medium{"", "libjxl-testdata/jxl/jpeg_reconstruction", "1x1_exif_xmp.jpg"}.path();
    const Outcome outcome = compare(path, path, "backend=cpu");
    EXPECT_TRUE(outcome.refused()) << outcome;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("ssimulacra2_vk_0 @[^\n]*1x1[^\n]*8"));
}

TEST_F(RealMedia, TheFilterAppliesIccProfiles) {
    const std::string stem =
        Medium{"", "libjxl-testdata/external/raw.pixls", "Nikon-D300-12bit_"}.path();
    const std::string srgb = stem + "srgb8_dt.png";
    const std::string wide = stem + "2020_g1_dt.png";
    expect_score(srgb, wide, libjxl_score(srgb, wide), profile_tolerance);
    EXPECT_THAT(compare(srgb, srgb, "backend=cpu").err, Not(testing::HasSubstr("profile")));
}

} // namespace
} // namespace s2vk::test
