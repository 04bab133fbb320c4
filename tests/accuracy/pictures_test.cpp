// Generated sRGB pictures, in each form that users give them.

#include <format>

#include <gmock/gmock.h>

#include "accuracy/scoring.hpp"
#include "support/check_values.hpp"

namespace s2vk::test {
namespace {

std::string write_check_picture(const TempFolder& folder, const CheckValue& value, int step) {
    const std::vector<uint8_t> bytes = check_picture_bytes(value.width, value.height, step);
    const std::string path = folder / std::format("step{}.ppm", step);
    write_file(path, std::format("P6 {} {} 255\n", value.width, value.height) +
                         std::string(bytes.begin(), bytes.end()));
    return path;
}

class CheckPicture : public ThroughFfmpeg, public testing::WithParamInterface<int> {};

TEST_P(CheckPicture, ScoresAsLibjxlDoes) {
    const CheckValue& value = check_values.at(GetParam());
    expect_score(write_check_picture(folder_, value, 1),
                 write_check_picture(folder_, value, value.step), value.libjxl_score);
}

INSTANTIATE_TEST_SUITE_P(Accuracy, CheckPicture, testing::Range<int>(0, check_values.size()));

class OnePair : public ThroughFfmpeg {
protected:
    void expect_score_after(const Arguments& options, const std::string& extension) const {
        expect_score(convert(reference_, options, "reference" + extension),
                     convert(distorted_, options, "distorted" + extension), value_.libjxl_score);
    }

    CheckValue value_ = check_values[4];
    std::string reference_ = write_check_picture(folder_, value_, 1);
    std::string distorted_ = write_check_picture(folder_, value_, value_.step);
};

TEST_F(OnePair, IdenticalInputsScoreExactly100) {
    for (const char* backend : every_backend) {
        EXPECT_THAT(scores(distorted_, distorted_, backend), testing::ElementsAre(100.0))
            << backend;
    }
}

TEST_F(OnePair, TwoRunsAgree) {
    for (const char* backend : every_backend) {
        EXPECT_EQ(scores(reference_, distorted_, backend), scores(reference_, distorted_, backend))
            << backend;
    }
}

TEST_F(OnePair, AsPngs) {
    expect_score_after({}, ".png");
}

TEST_F(OnePair, AsPngsThatSayTheyAreSrgb) {
    expect_score_after({"-vf", "setparams=color_primaries=bt709:color_trc=iec61966-2-1"}, ".png");
}

TEST_F(OnePair, AsLosslessRgbVideo) {
    expect_score_after({"-c:v", "ffv1"}, ".mkv");
    expect_score_after({"-c:v", "libx264rgb", "-qp", "0"}, ".mp4");
}

struct PngTypes {
    const char* name;
    const char* reference;
    const char* distorted;
};

std::ostream& operator<<(std::ostream& stream, const PngTypes& types) {
    return stream << types.reference << " and " << types.distorted;
}

class Png : public WithOutsideTools, public testing::WithParamInterface<PngTypes> {
protected:
    /// Smooth 16-bit colour and alpha, plus a ripple of that height. It has no colour chunks.
    [[nodiscard]] std::string picture(const std::string& format, int ripple) const {
        const std::string graph = std::format(
            "color=size=132x118:duration=0.04,format=gbrap16,geq=r='X*400+{0}*(1+sin(X*Y))':"
            "g='30000+25000*sin(X/9)*cos(Y/7)':b='Y*450+{0}*(1+cos(X))':"
            "a='min(65535,(X+Y)*400+{0}*(1+sin(Y)))',{1}",
            ripple,
            format == "transparent palette"
                ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=alpha_threshold=100"
                : "format=" + format);
        const std::string path = folder_ / std::format("ripple{}.png", ripple);
        run_checked(ffmpeg({"-filter_complex", graph, "-frames:v", "1", path}));
        return path;
    }
};

TEST_P(Png, ScoresAsLibjxlDoes) {
    expect_libjxl_score(picture(GetParam().reference, 0), picture(GetParam().distorted, 900));
}

INSTANTIATE_TEST_SUITE_P(
    Accuracy, Png,
    testing::Values(PngTypes{"Grey8", "gray", "gray"}, PngTypes{"Grey16", "gray16be", "gray16be"},
                    PngTypes{"GreyAlpha8", "ya8", "ya8"},
                    PngTypes{"GreyAlpha16", "ya16be", "ya16be"}, PngTypes{"Rgb8", "rgb24", "rgb24"},
                    PngTypes{"Rgb16", "rgb48be", "rgb48be"}, PngTypes{"Rgba8", "rgba", "rgba"},
                    PngTypes{"Rgba16", "rgba64be", "rgba64be"},
                    PngTypes{"Palette", "rgb24,format=pal8", "rgb24,format=pal8"},
                    PngTypes{"PaletteAlpha", "transparent palette", "transparent palette"},
                    PngTypes{"OneBit", "monob", "monob"},
                    PngTypes{"Rgb16AgainstRgb8", "rgb48be", "rgb24"},
                    PngTypes{"RgbAgainstGrey", "rgb24", "gray"},
                    PngTypes{"AlphaInTheReferenceOnly", "rgba", "rgb24"},
                    PngTypes{"AlphaInTheDistortedOnly", "rgb24", "rgba"}),
    case_name);

} // namespace
} // namespace s2vk::test
