#include "filter/fixture.hpp"

// How the ffmpeg command, with the project's patches, feeds the filter.
namespace s2vk::test {
namespace {

TEST_F(FilterTest, InputFromAnotherGraphLosesNoFrame) {
    for (const int frames : {1, 40}) {
        const Arguments clip = encode("clip.mkv", source(pattern(frames)), lossless());
        EXPECT_TRUE(is_perfect(
            attempt({clip, clip, {"-filter_complex", "[0:v]null[a]"}}, {.before = "[a][1:v]"}),
            frames));
    }
}

TEST_F(FilterTest, AnyGraphIsToldWhenTheOneThatFeedsItEnds) {
    const Outcome outcome = run_checked(
        ffmpeg(join({source(pattern(10)),
                     {"-filter_complex", "[0:v]null[a]", "-filter_complex", "[a]reverse"},
                     counted_output()})));
    EXPECT_EQ(occurrences(outcome.out, "\n0,"), 10);
}

TEST_F(FilterTest, UnlabelledInputsNeverCompareAFileWithItself) {
    const Arguments clip = encode("clip.mkv", source(pattern(5)), lossless());
    encode("cover.png", clip, {"-frames:v", "1"});
    const Arguments covered = encode(
        "covered.mkv", clip,
        {"-c", "copy", "-attach", folder_ / "cover.png", "-metadata:s:t", "mimetype=image/png"});
    const Arguments ladder = encode("ladder.mkv", clip, {"-map", "0", "-map", "0", "-c", "copy"});
    for (const Arguments& first : {covered, ladder}) {
        EXPECT_TRUE(is_refused(attempt({first, clip}), {"[0:v][1:v]"}));
        EXPECT_TRUE(is_perfect(score({first, clip}, {.before = "[0:v][1:v]"}), 5));
    }
    EXPECT_TRUE(is_perfect(score({ladder}, {.options = "same_file=1", .before = "[0:0][0:1]"}), 5));
}

TEST_F(FilterTest, OtherFiltersStartTheirFilesAgainAsInStockFfmpeg) {
    encode("large.h264", source(pattern(20)), lossless());
    encode("small.h264", source(pattern(4, "25", "64x36")), lossless());
    write_file(folder_ / "resized.h264",
               read_file(folder_ / "large.h264") + read_file(folder_ / "small.h264"));
    for (const std::string rest : {"", ",split[c][d];[c][d]ssimulacra2_vk=backend=cpu"}) {
        run_checked(ffmpeg(
            join({file(folder_ / "resized.h264"),
                  source(pattern(24)),
                  {"-lavfi",
                   "[0:v]scale=96:54[a];[a][1:v]psnr=stats_file=" + folder_ / "psnr.log" + rest,
                   "-f", "null", "-"}})));
        const std::string log = read_file(folder_ / "psnr.log");
        EXPECT_THAT(log, testing::StartsWith("n:1 "));
        EXPECT_EQ(log.find('\0'), std::string::npos);
    }
}

TEST_F(FilterTest, CudaAndVaapiFramesScoreAsSoftwareFrames) {
    const Arguments reference =
        encode("reference.mp4", source(pattern(12, "25", "320x180")), lossy(10));
    const Arguments distorted = encode("distorted.mp4", reference, lossy(30));
    bool has_decoder = false;
    for (const std::string kind : {"cuda", "vaapi"}) {
        const Arguments hardware{"-hwaccel", kind, "-hwaccel_output_format", kind};
        if (run(ffmpeg(join({hardware, reference, {"-f", "null", "-"}}))).ok()) {
            has_decoder = true;
            const Scoring scoring =
                score({join({hardware, distorted}), join({hardware, reference})},
                      {.options = "backend=auto"});
            EXPECT_THAT(scoring.scores(),
                        testing::Pointwise(testing::DoubleNear(1e-5),
                                           score({distorted, reference}).scores()));
        }
    }
    if (!has_decoder) {
        GTEST_SKIP() << "this machine has no CUDA or VAAPI decoder";
    }
}

TEST_F(FilterTest, OptionsByPositionAreLibvmafs) {
    const Arguments clip = source(pattern(2));
    const Outcome outcome = run(
        ffmpeg(join({clip,
                     clip,
                     {"-lavfi", "ssimulacra2_vk=x.log:json:min:backend=cpu", "-f", "null", "-"}})),
        {.directory = folder_.path()});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(read_scores(folder_ / "x.log"), testing::ElementsAre(100, 100));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "min"));
}

} // namespace
} // namespace s2vk::test
