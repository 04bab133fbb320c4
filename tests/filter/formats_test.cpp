#include <format>
#include <sstream>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::Lt;
using testing::Pointwise;

class Formats : public OnEachBackend {
protected:
    /// Scores one frame of `graph`, converted to each of `formats`, against itself.
    Scoring score_as(const std::string& graph, const std::vector<std::string>& formats) {
        std::string branches = std::format("split={}", formats.size() + 1);
        std::string conversions;
        std::string labels;
        for (size_t i = 0; i < formats.size(); ++i) {
            branches += std::format("[in{}]", i);
            conversions += std::format(";[in{0}]scale,format={1}[out{0}]", i, formats[i]);
            labels += std::format("[out{}]", i);
        }
        return score({source(graph)}, {.options = std::format("inputs={}", formats.size()),
                                       .before = branches + "[reference]" + conversions + ";" +
                                                 labels + "[reference]",
                                       .global = {"-noauto_conversion_filters"}});
    }
};
INSTANTIATE_ON_EACH_BACKEND(Formats);

TEST_P(Formats, TheSameCodesInAnotherLayoutScore100) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> families = {
        {"yuv420p", {"nv12", "nv21", "yuv420p10le", "yuv420p12le", "yuv420p16be", "yuva420p"}},
        {"yuv420p10le", {"p010le", "p010be", "yuv420p10be"}},
        {"yuv422p", {"yuyv422", "uyvy422", "nv16", "yuv422p10le"}},
        {"yuv444p", {"nv24", "vuyx", "yuv444p12le"}},
        {"rgb24", {"bgr24", "gbrp", "rgb0", "0bgr", "argb"}},
        {"rgb48le", {"rgb48be", "gbrp16le", "bgr48le"}},
        {"gray", {"ya8"}},
        {"gray16le", {"gray16be"}},
        {"gbrpf32le", {"gbrpf32be"}},
        {"monob", {"monow", "gray"}},
    };
    for (const auto& [base, layouts] : families) {
        const Scoring scoring = score_as(pattern(1) + ",scale,format=" + base, layouts);
        for (size_t i = 0; i < layouts.size(); ++i) {
            EXPECT_TRUE(is_perfect(scoring, 1, i)) << layouts[i];
        }
    }
}

TEST_F(FilterTest, EveryFormatThatFfmpegWritesScoresAsItsWidenedCopy) {
    std::istringstream listing(run_checked(ffmpeg({"-pix_fmts"})).out);
    std::vector<std::string> formats;
    for (std::string line; std::getline(listing, line);) {
        if (line.starts_with("IO") && line.find("xyz") == std::string::npos) {
            formats.push_back(line.substr(6, line.find(' ', 6) - 6));
        }
    }
    ASSERT_GT(formats.size(), 150);

    // Grey blocks survive any subsampling, and any mix-up of bits or components shows in them.
    const std::string blocks = "color=s=32x32:d=0.04,format=gray,"
                               "geq='30+60*floor(X/8)-7*floor(Y/8)',format=rgb24,scale";
    constexpr size_t at_once = 24;
    for (size_t first = 0; first < formats.size(); first += at_once) {
        const size_t end = std::min(first + at_once, formats.size());
        std::string graph;
        for (size_t i = first; i < end; ++i) {
            graph += std::format(
                "{0},format={1},split[a{2}][b{2}];[b{2}]scale=sws_dither=none,format=rgb48[c{2}];"
                "[a{2}][c{2}]ssimulacra2_vk=backend=cpu:n_threads=1:transfer=srgb:log_path={3};",
                blocks, formats[i], i, folder_ / (formats[i] + ".json"));
        }
        graph.pop_back();
        run_checked(ffmpeg({"-lavfi", graph, "-f", "null", "-"}));
    }
    for (const std::string& format : formats) {
        EXPECT_GT(read_scores(folder_ / (format + ".json")).at(0), 85) << format;
    }
}

TEST_P(Formats, ReferenceIsNotConvertedDown) {
    const std::string stripes =
        "color=s=96x54:d=0.04,format=yuv444p,geq=128:'64+128*mod(X,2)':'192-128*mod(X,2)'";
    EXPECT_LT(score_as(stripes, {"yuv420p"}).scores().at(0), 80);
}

TEST_P(Formats, SubsamplingAlongWhichColourIsConstantLosesNothing) {
    const auto ramp = [](const char* format, const char* axis) {
        return source(std::format("color=s=64x64:d=0.04,format={0},geq=60+X+Y:96+{1}:160-{1}:i=n",
                                  format, axis));
    };
    const Scoring across = score({ramp("yuv411p", "Y"), ramp("yuv422p", "Y"), ramp("yuv444p", "Y")},
                                 {.options = "inputs=2"});
    EXPECT_TRUE(is_perfect(across, 1, 0));
    EXPECT_TRUE(is_perfect(across, 1, 1));
    EXPECT_TRUE(is_perfect(score({ramp("yuv440p", "X"), ramp("yuv444p", "X")}), 1));
    EXPECT_TRUE(is_perfect(score({ramp("yuv410p", "0"), ramp("yuv444p", "0")}), 1));
}

TEST_F(FilterTest, ALaterFiltersFormatDoesNotReachTheScore) {
    const Arguments clip = join({{"-t", "1"}, source(pattern(2) + ",format=yuv444p10")});
    EXPECT_TRUE(is_perfect(score({clip, clip}, {.after = ",format=gray"}), 2));
}

TEST_F(FilterTest, AlphaThatAnEncodeHasLostIsNamed) {
    const Scoring scoring =
        score({source(pattern(1)), source(pattern(1) + ",format=yuva420p,lutyuv=a=128")});
    EXPECT_LT(scoring.scores().at(0), 50);
    EXPECT_THAT(scoring.outcome.err, HasSubstr("has no alpha but the reference has"));
}

TEST_F(FilterTest, BayerIsLeftToFfmpeg) {
    encode("mosaic.yuv", source(pattern(1)), {"-pix_fmt", "gray"});
    const Arguments mosaic = {
        "-f",    "rawvideo", "-pixel_format",       "bayer_rggb8", "-video_size",
        "96x54", "-i",       folder_ / "mosaic.yuv"};
    EXPECT_TRUE(is_perfect(score({mosaic, encode("rgb.ppm", mosaic, {})}), 1));
}

TEST_F(FilterTest, HalfFloatsAreReadExactly) {
    const std::string eighths =
        "color=s=32x32:d=0.04,format=gbrpf32,geq=r=X/32:g=Y/32:b=mod(X+Y\\,8)/8";
    const Arguments half = encode("half.exr", source(eighths), {"-format", "half"});
    const Arguments single = encode("single.exr", source(eighths), {"-format", "float"});
    EXPECT_TRUE(is_perfect(score({half, single}), 1));
}

TEST_P(Formats, NonFiniteFloatsGiveAFiniteScoreOrNameTheFrame) {
    const std::string flat = "color=s=32x32:d=0.08,format=gbrpf32,geq=g=0.5:b=0.5:r=";
    for (const char* value : {"0/0", "1/0"}) {
        const Scoring scoring = attempt(
            {source(std::format("{}'if(N*eq(X,3),{},0.5)'", flat, value)), source(flat + "0.5")});
        if (scoring.outcome.ok()) {
            EXPECT_THAT(scoring.scores(), testing::ElementsAre(100, Lt(100)));
        } else {
            EXPECT_TRUE(is_refused(scoring, {"frame 1"}));
        }
    }
}

TEST_P(Formats, OtherSizesAreResampled) {
    // 854x480 is 0.08% wider than 16:9.
    const Arguments reference = source(pattern(1, "25", "960x540"));
    const Scoring scoring =
        score({reference}, {.options = "inputs=2",
                            .before = "split=3[a][b][c];[a]scale=854:480,setsar=1[small];"
                                      "[b]scale=1920:1080[large];[small][large][c]"});
    EXPECT_THAT(scoring.outcome.err, HasSubstr("resampled from 854x480"));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("resampled from 1920x1080"));
    EXPECT_GT(scoring.scores(0).at(0), 60);
    EXPECT_GT(scoring.scores(1).at(0), scoring.scores(0).at(0));
}

TEST_P(Formats, AnamorphicInputGoesByItsDisplayShape) {
    const Scoring scoring = score({source(pattern(1) + ",scale=72:54"), source(pattern(1))});
    EXPECT_THAT(scoring.outcome.err, HasSubstr("resampled from 72x54"));
}

TEST_P(Formats, OtherShapesAreRefused) {
    for (const char* size : {"54x96", "72x54"}) {
        EXPECT_TRUE(is_refused(attempt({source(pattern(1, "25", size)), source(pattern(1))}),
                               {size, "96x54"}));
    }
}

TEST_P(Formats, SizesBeyondTheLimitsAreRefused) {
    for (const auto& [size, limit] : {std::pair{"7x7", " 8"}, {"16385x8", "16384"}}) {
        const Arguments clip = source(std::format("color=s={}:d=0.04,format=gray", size));
        EXPECT_TRUE(is_refused(attempt({clip, clip}), {size, limit}));
    }
}

TEST_F(FilterTest, ExtremeSizesScoreAlikeOnBothBackEnds) {
    for (const char* size : {"8x8", "19x19", "321x241", "16384x8"}) {
        const std::string graph = std::format("{},scale={},format=yuv420p", pattern(1), size);
        const std::vector inputs = {source(graph + ",noise=alls=20"), source(graph)};
        const std::vector<double> on_cpu = score(inputs).scores();
        EXPECT_THAT(on_cpu, Each(Lt(100)));
        EXPECT_THAT(score(inputs, {.options = "backend=vulkan"}).scores(),
                    Pointwise(DoubleNear(1e-5), on_cpu))
            << size;
    }
}

TEST_P(Formats, NegativeStrides) {
    const Scoring flipped_in_place = score({source(noisy_pattern(2)), source(pattern(2))},
                                           {.before = "[0]vflip[a];[1]vflip[b];[a][b]"});
    const Scoring copied = score({source(noisy_pattern(2)), source(pattern(2))},
                                 {.before = "[0]vflip,copy[a];[1]vflip,copy[b];[a][b]"});
    EXPECT_THAT(copied.scores(), testing::ElementsAre(Lt(100), Lt(100)));
    EXPECT_EQ(flipped_in_place.scores(), copied.scores());
}

} // namespace
} // namespace s2vk::test
