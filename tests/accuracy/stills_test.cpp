// Each still format through the command, against libjxl's tool on what the format's own decoder
// gives.

#include <format>

#include "accuracy/scoring.hpp"

namespace s2vk::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

constexpr const char* test_card = "testsrc2=s=128x128:d=0.04,format=rgb24";
constexpr const char* fading_alpha =
    ",format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255*X/W'";

std::string big_endian(std::initializer_list<uint32_t> words) {
    std::string bytes;
    for (const uint32_t word : words) {
        for (const int shift : {24, 16, 8, 0}) {
            bytes += static_cast<char>(word >> shift);
        }
    }
    return bytes;
}

std::string png_chunk(const std::string& name, const std::string& contents) {
    uint32_t crc = ~0U;
    for (const unsigned char byte : name + contents) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
        }
    }
    return big_endian({static_cast<uint32_t>(contents.size())}) + name + contents +
           big_endian({~crc});
}

std::string display_p3() {
    return big_endian({31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000});
}

class Stills : public WithOutsideTools {
protected:
    void tool(const std::string& name, const Arguments& arguments) const {
        in_folder(outside_tool(name, arguments));
    }

    [[nodiscard]] double libjxl(const std::string& reference, const std::string& distorted) const {
        return libjxl_score(folder_ / reference, folder_ / distorted);
    }

    void expect_near(const Arguments& pair, double expected, double tolerance) const {
        EXPECT_THAT(command(pair).scores(), ElementsAre(DoubleNear(expected, tolerance)))
            << pair[1];
    }

    /// A copy of a file with more bytes at `offset`.
    [[nodiscard]] std::string with_bytes(const std::string& source, size_t offset,
                                         const std::string& bytes) const {
        std::string name = "tagged-" + source;
        write_file(folder_ / name, read_file(folder_ / source).insert(offset, bytes));
        return name;
    }

    [[nodiscard]] std::string with_chunks(const std::string& chunks) const {
        constexpr size_t after_header = 33;
        return with_bytes(still_, after_header, chunks);
    }

    std::string still_ = make("still.png", test_card);
};

TEST_F(Stills, AJpegScoresAsLibjxlDoes) {
    tool("cjpeg", {"-quality", "90", "-outfile", "still.jpg", make("still.ppm", test_card)});
    expect_near({still_, "still.jpg"}, libjxl(still_, "still.jpg"), plain_tolerance);
}

TEST_F(Stills, EveryKindOfJpegOfAPhotographScoresAsLibjxlDoes) {
    const std::string photo =
        real_media() / "usr/share/libjxl-testdata/jxl/flower/flower_small.rgb.png";
    const std::string source = convert(photo, {"-vf", "crop=157:131"}, "photo.ppm");
    for (const Arguments& kind : std::vector<Arguments>{{"-sample", "1x1"},
                                                        {"-sample", "2x1"},
                                                        {"-sample", "1x2"},
                                                        {"-sample", "2x2"},
                                                        {"-sample", "4x1"},
                                                        {"-progressive"},
                                                        {"-grayscale"},
                                                        {"-rgb"}}) {
        tool("cjpeg", join({kind, {"-outfile", "photo.jpg", source}}));
        SCOPED_TRACE(kind.back());
        expect_near({source, "photo.jpg"}, libjxl(source, "photo.jpg"), plain_tolerance);
    }
}

TEST_F(Stills, EveryKindOfPngScoresAsLibjxlDoes) {
    const std::string noisy = test_card + ",noise=alls=9"s;
    for (const std::string kind : {"gray", "ya16be", "monob", "pal8", "rgba", "rgba64be"}) {
        const std::string png =
            make(kind + ".png", noisy + fading_alpha, {"-pix_fmt", kind, "-flags", "+ildct"});
        expect_near({png, still_}, libjxl(png, still_), plain_tolerance);
    }
    const std::string opaque = make("opaque.png", noisy, {"-pix_fmt", "rgba"});
    expect_near({opaque, still_}, libjxl(opaque, still_), plain_tolerance);
    EXPECT_EQ(command({opaque, still_}).outcome.err, "");
}

TEST_F(Stills, GammaIsAppliedAndAnUntaggedPngIsSrgb) {
    for (const uint32_t gamma : {100000, 45455, 38462, 70000}) {
        const std::string tagged = with_chunks(png_chunk("gAMA", big_endian({gamma})));
        const double expected = libjxl(still_, tagged);
        expect_near({still_, tagged}, expected, profile_tolerance);
        EXPECT_THAT(scores(still_, tagged, "backend=cpu"),
                    ElementsAre(DoubleNear(expected, profile_tolerance)))
            << gamma;
    }
}

TEST_F(Stills, ChromaticitiesAndCodePointsAreApplied) {

    for (const std::string& chunks :
         {png_chunk("cHRM", display_p3()), png_chunk("cICP", "\x0C\x0D\x00\x01"s)}) {
        const std::string tagged = with_chunks(chunks);
        const double expected = libjxl(still_, tagged);
        expect_near({still_, tagged}, expected, profile_tolerance);
        EXPECT_THAT(scores(still_, tagged, "backend=cpu"),
                    ElementsAre(DoubleNear(expected, profile_tolerance)));
    }
}

// libjxl 0.11 reads only the first of these two chunks, so it is given code points that say the
// same.
TEST_F(Stills, GammaAndChromaticitiesAreAppliedTogether) {
    const double expected = libjxl(still_, with_chunks(png_chunk("cICP", "\x0C\x04\x00\x01"s)));
    expect_near({still_, with_chunks(png_chunk("gAMA", big_endian({45455})) +
                                     png_chunk("cHRM", display_p3()))},
                expected, profile_tolerance);
}

TEST_F(Stills, IccProfilesAreAppliedWithoutAWord) {
    const std::string stem =
        real_media() / "usr/share/libjxl-testdata/external/raw.pixls/Nikon-D300-12bit_";
    const Arguments pair = {stem + "srgb8_dt.png", stem + "2020_g1_dt.png"};
    expect_near(pair, libjxl(pair[0], pair[1]), profile_tolerance);
    EXPECT_EQ(command(pair).outcome.err, "");
}

TEST_F(Stills, ColoursOutsideSrgbAreNotClipped) {
    const std::string wide =
        real_media() /
        "usr/share/libjxl-testdata/external/wesaturate/64px/a2d1un_nkitzmiller_2020_g1.png";
    const std::string bare = convert(wide, {}, "bare.ppm");
    expect_near({wide, bare}, libjxl(wide, bare), profile_tolerance);
}

TEST_F(Stills, LossyFormatsScoreAsTheirOwnDecodersShowThem) {
    const std::string odd = make("odd.png", test_card + ",crop=127:115:0:0"s);
    tool("cwebp", {"-q", "90", odd, "-o", "odd.webp"});
    tool("dwebp", {"odd.webp", "-o", "webp.png"});
    tool("heif-enc", {"-q", "60", odd, "-o", "odd.heic"});
    tool("heif-dec", {"odd.heic", "heic.png"});
    tool("avifenc", {"-s", "9", "-y", "420", odd, "odd.avif"});
    tool("avifdec", {"odd.avif", "avif.png"});
    tool("cjxl", {"-d", "2", odd, "odd.jxl"});
    tool("djxl", {"odd.jxl", "jxl.png"});
    for (const std::string kind : {"webp", "heic", "avif", "jxl"}) {
        expect_near({odd, "odd." + kind}, libjxl(odd, kind + ".png"), decoder_tolerance);
    }
}

TEST_F(Stills, ADeepHeicHasThePixelsOfHeifDec) {
    tool("heif-enc", {make("deep.png", test_card, {"-pix_fmt", "rgb48be"}), "-o", "deep.heic"});
    tool("heif-dec", {"deep.heic", "decoded.png"});
    expect_near({"decoded.png", "deep.heic"}, 100, 0);
}

TEST_F(Stills, EveryKindOfAvifHasThePixelsOfAvifdec) {
    const std::string odd =
        make("odd.png", test_card + ",crop=37:29:50:40,noise=alls=20"s + fading_alpha);
    for (const Arguments& kind :
         std::vector<Arguments>{{"-y", "444"},
                                {"-y", "422", "-r", "limited"},
                                {"-y", "420", "--cicp", "1/13/1"},
                                {"-y", "420", "--cicp", "1/13/1", "-r", "limited"},
                                {"--cicp", "1/13/9"},
                                {"--cicp", "1/13/9", "-r", "limited"},
                                {"-p"},
                                {"-y", "400"},
                                {"-y", "420", "-d", "10"}}) {
        tool("avifenc", join({kind, {"-s", "10", odd, "odd.avif"}}));
        tool("avifdec", {"odd.avif", "decoded.png"});
        SCOPED_TRACE(testing::PrintToString(kind));
        expect_near({"decoded.png", "odd.avif"}, 100, 0);
    }
}

TEST_F(Stills, LosslessCopiesScore100WithTilesAndAlpha) {
    const std::string alpha = make("alpha.png", test_card + std::string(fading_alpha));
    tool("cjxl", {"-d", "0", "-e", "2", still_, "still.jxl"});
    tool("avifenc", {"-s", "9", "-l", "--grid", "2x2", still_, "grid.avif"});
    tool("avifenc", {"-s", "9", "-l", alpha, "alpha.avif"});
    for (const Arguments& pair : std::vector<Arguments>{
             {still_, "still.jxl"}, {still_, "grid.avif"}, {alpha, "alpha.avif"}}) {
        expect_near(pair, 100, 0);
    }
}

TEST_F(Stills, EveryTileOfAGridCounts) {
    const std::string hole =
        make("hole.png", test_card + ",drawbox=64:64:64:64:black:fill,format=rgb24"s);
    tool("avifenc", {"-s", "9", "-l", "--grid", "2x2", still_, "grid.avif"});
    tool("avifenc", {"-s", "9", "-l", "--grid", "2x2", hole, "hole.avif"});
    expect_near({"grid.avif", "hole.avif"}, libjxl(still_, hole), plain_tolerance);

    const Outcome filtered = command({"grid.avif", "hole.avif", "--vf", "null"}).outcome;
    EXPECT_TRUE(filtered.refused()) << filtered;
    EXPECT_THAT(filtered.err, HasSubstr("tiles"));
}

TEST_F(Stills, EveryFrameOfAnAnimationCounts) {
    const std::string clip = "testsrc2=s=128x128:r=25:d=0.24,format=rgb24";
    const std::string reference = make("moving.apng", clip);
    make("frame%d.png", clip + ",boxblur=2:enable='gt(n,0)',format=rgb24");
    make("source%d.png", clip);
    Arguments frames;
    std::vector<testing::Matcher<double>> expected;
    for (int frame = 1; frame <= 6; ++frame) {
        frames.push_back(std::format("frame{}.png", frame));
        expected.emplace_back(
            DoubleNear(libjxl(std::format("source{}.png", frame), frames.back()), plain_tolerance));
    }
    tool("avifenc", join({{"-s", "10", "-l", "--fps", "25"}, frames, {"blurred.avif"}}));
    tool("img2webp", join({{"-d", "40"}, frames, {"-o", "blurred.webp"}}));
    make("blurred.jxl", "movie=frame%d.png",
         {"-c:v", "libjxl_anim", "-distance", "0", "-effort", "2", "-f", "rawvideo"});
    for (const char* encode : {"blurred.avif", "blurred.webp", "blurred.jxl"}) {
        EXPECT_THAT(command({reference, encode}).scores(), testing::ElementsAreArray(expected))
            << encode;
    }
}

// In one run, since a software driver takes seconds to start.
TEST_F(Stills, EveryFormatScoresOnVulkanAsOnTheCpu) {
    const std::string noisy = make("noisy.png", test_card + ",noise=alls=9"s + fading_alpha);
    tool("cjpeg", {"-outfile", "still.jpg", make("still.ppm", test_card)});
    tool("cwebp", {still_, "-o", "still.webp"});
    tool("cjxl", {"-e", "2", still_, "still.jxl"});
    tool("avifenc", {"-s", "10", "--grid", "2x2", noisy, "grid.avif"});
    tool("heif-enc", {still_, "-o", "still.heic"});
    make("moving.apng", "testsrc2=s=128x128:r=25:d=0.12,format=rgb24");
    std::ignore = with_chunks(png_chunk("gAMA", big_endian({45455})));
    const CommandRun on_cpu = command({still_, "."});
    const CommandRun on_vulkan = command({still_, "."}, "vulkan", "cpu");
    ASSERT_TRUE(on_vulkan.outcome.ok()) << on_vulkan.outcome;
    ASSERT_THAT(on_vulkan.log.at("pictures"), SizeIs(9));
    for (size_t index = 0; const nlohmann::json& picture : on_vulkan.log.at("pictures")) {
        EXPECT_EQ(picture.at("settings").at("backend"), "vulkan");
        EXPECT_NEAR(picture.at("metrics").at("ssimulacra2"),
                    on_cpu.log.at("pictures").at(index++).at("metrics").at("ssimulacra2"),
                    plain_tolerance)
            << picture;
    }
}

TEST_F(Stills, OrientationAndCroppingAreApplied) {
    const std::string wide = test_card + ",crop=128:96"s;
    tool("avifenc", {"-s", "9", "-l", "--crop", "8,4,100,80", "--irot", "1", "--imir", "1",
                     make("wide.png", wide), "turned.avif"});
    expect_near(
        {make("upright.png", wide + ",crop=100:80:8:4,transpose=cclock,hflip"), "turned.avif"}, 100,
        0);

    // FFmpeg, which turns a picture by its EXIF tag too, stands witness.
    for (uint32_t orientation = 1; orientation <= 8; ++orientation) {
        const std::string exif = "MM\0*"s + big_endian({8}) + "\0\1"s +
                                 big_endian({0x01120003, 1, orientation << 16, 0});
        const std::string tagged = with_bytes("wide.png", 33, png_chunk("eXIf", exif));
        in_folder(ffmpeg({"-i", tagged, "upright.ppm"}));
        expect_near({"upright.ppm", tagged}, 100, 0);
    }
}

TEST_F(Stills, ACroppedStillIsScoredOverTheCommonArea) {
    const CommandRun done = command({still_, make("part.png", test_card + ",crop=121:125:5:2"s)});
    EXPECT_THAT(done.scores(), ElementsAre(100));
    EXPECT_THAT(done.outcome.err, HasSubstr("121x125 at 5,2"));
}

TEST_F(Stills, AFileThatIsCutShortIsRefusedByName) {
    tool("cjpeg", {"-outfile", "still.jpg", make("still.ppm", test_card)});
    tool("cwebp", {still_, "-o", "still.webp"});
    tool("cjxl", {still_, "still.jxl"});
    tool("avifenc", {"-s", "9", still_, "still.avif"});
    tool("heif-enc", {still_, "-o", "still.heic"});
    for (const std::string kind : {"png", "jpg", "webp", "jxl", "avif", "heic", "ppm"}) {
        const std::string whole = read_file(folder_ / ("still." + kind));
        write_file(folder_ / ("cut." + kind), whole.substr(0, whole.size() * 3 / 4));
        const Outcome outcome = command({still_, "cut." + kind}).outcome;
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("cannot read 'cut." + kind));
    }
}

} // namespace
} // namespace s2vk::test
