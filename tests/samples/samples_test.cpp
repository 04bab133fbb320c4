// Runs each sample as its first lines say, and compares it with the README's plain command.

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "ffmpeg_support/programs.hpp"

namespace s2vk::test {
namespace {

using testing::DoubleEq;
using testing::HasSubstr;
using testing::Pointwise;
using testing::SizeIs;
using testing::StartsWith;

constexpr int frame_count = 12;

std::string sample_program(const std::string& name) {
    return S2VK_SAMPLE_PROGRAMS "/" + name;
}

class Samples : public testing::Test {
protected:
    void SetUp() override {
        const Outcome made =
            script("make-demo-clip.sh", {reference_, "192x108", std::to_string(frame_count)});
        ASSERT_TRUE(made.ok()) << made;
        run_checked(ffmpeg({"-i", reference_, "-c:v", "libx264", "-crf", "28", distorted_}));
    }

    [[nodiscard]] Outcome script(const std::string& name, const Arguments& arguments) const {
        const char* path = std::getenv("PATH");
        return run(join({{S2VK_SAMPLE_SCRIPTS "/" + name}, arguments}),
                   {.environment = {{"PATH", program_folder().string() + ":" + (path ? path : "")}},
                    .directory = folder_.path()});
    }

    [[nodiscard]] std::vector<double> plain_scores(const std::string& distorted,
                                                   const std::string& options = "") const {
        run_checked(ffmpeg({"-i", distorted, "-i", reference_, "-lavfi",
                            "ssimulacra2_vk=log_path=plain.json" + options, "-f", "null", "-"}),
                    {.directory = folder_.path()});
        const std::vector<double> scores = read_scores(folder_ / "plain.json");
        EXPECT_THAT(scores, SizeIs(frame_count));
        return scores;
    }

    TempFolder folder_;
    std::string reference_ = folder_ / "it's: the, [source].mkv";
    std::string distorted_ = folder_ / "an; encode.mp4";
};

std::vector<double> tagged_scores(const nlohmann::json& frames, const char* tags) {
    std::vector<double> scores;
    for (const auto& frame : frames) {
        scores.push_back(
            std::stod(frame.at(tags).at("lavfi.ssimulacra2.score").get<std::string>()));
    }
    return scores;
}

TEST_F(Samples, HostFrames) {
    run_checked(ffmpeg({"-i", reference_, folder_ / "reference.yuv"}));
    run_checked(ffmpeg({"-i", distorted_, folder_ / "distorted.yuv"}));
    const Outcome outcome = run({sample_program("host_frames"), "192", "108",
                                 folder_ / "reference.yuv", folder_ / "distorted.yuv"});
    ASSERT_TRUE(outcome.ok()) << outcome;

    std::vector<double> scores;
    std::istringstream lines(outcome.out);
    size_t frame = 0;
    double score = 0;
    while (lines >> frame >> score) {
        EXPECT_EQ(frame, scores.size());
        scores.push_back(score);
    }
    // Raw video has no tags, and at this size the library then reads it as BT.601.
    EXPECT_THAT(scores, Pointwise(DoubleEq(), plain_scores(distorted_, ":matrix=smpte170m")));
}

TEST(SampleProgram, BorrowedDevice) {
    const Outcome outcome =
        run({sample_program("borrowed_device")},
            {.environment = {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"},
                             {"VK_LAYER_VALIDATE_SYNC", "1"}}});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, testing::Not(HasSubstr("Validation"))) << outcome;
    // libjxl's tool on 320x180 pictures of (51, 102, 153) and (51, 102, 204).
    EXPECT_NEAR(std::stod(outcome.out), 47.47834184, 1e-5);
}

TEST_F(Samples, ScoreWhileEncoding) {
    const Outcome outcome = script("score-while-encoding.sh", {reference_, "live.mp4", "30"});
    ASSERT_TRUE(outcome.ok()) << outcome;
    write_file(folder_ / "live.json", outcome.out);
    EXPECT_EQ(read_scores(folder_ / "live.json"), plain_scores("live.mp4"));
}

TEST_F(Samples, AbrLadder) {
    const Outcome outcome = script("abr-ladder.sh", {reference_, "108:400", "54:60"});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("108p-400k.mp4.*54p-60k.mp4"));
    EXPECT_EQ(read_scores(folder_ / "ladder.json"), plain_scores("108p-400k.mp4"));
    EXPECT_EQ(read_scores(folder_ / "ladder.json", "ssimulacra2_1"), plain_scores("54p-60k.mp4"));
}

TEST_F(Samples, JsonByMetadata) {
    const Outcome outcome = script("json-by-metadata.sh", {reference_, distorted_});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_EQ(tagged_scores(nlohmann::json::parse(outcome.out), "metadata"),
              plain_scores(distorted_));
}

TEST_F(Samples, JsonByFfprobe) {
    const Outcome outcome = script("json-by-ffprobe.sh", {reference_, distorted_});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_EQ(tagged_scores(nlohmann::json::parse(outcome.out).at("frames"), "tags"),
              plain_scores(distorted_));
}

TEST_F(Samples, QualityGateTurnsAtTheThreshold) {
    const double worst = std::ranges::min(plain_scores(distorted_));
    const auto gate = [&](double threshold) {
        return script("quality-gate.sh",
                      {reference_, distorted_, std::to_string(threshold), "min"});
    };
    const Outcome passed = gate(worst - 0.01);
    EXPECT_TRUE(passed.ok()) << passed;
    const Outcome failed = gate(worst + 0.01);
    EXPECT_EQ(failed.status, 1) << failed;
    EXPECT_THAT(failed.out, StartsWith("FAIL: min"));
}

TEST_F(Samples, QualityGateStopsAShortOrMissingEncode) {
    run_checked(ffmpeg({"-i", reference_, "-frames:v", "5", "-c", "copy", folder_ / "short.mkv"}));
    const Outcome shortened = script("quality-gate.sh", {reference_, "short.mkv", "50"});
    EXPECT_EQ(shortened.status, 1) << shortened;
    EXPECT_THAT(shortened.out, HasSubstr("7 frames have no counterpart"));
    EXPECT_EQ(script("quality-gate.sh", {reference_, "missing.mkv", "50"}).status, 2);
}

TEST_F(Samples, CompareEncoders) {
    const Outcome outcome = script("compare-encoders.sh", {reference_});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("BD-rate"));
    const auto last = nlohmann::json::parse(read_file(folder_ / "summary.json"))["encodes"].at(11);
    EXPECT_EQ(last["min"], std::ranges::min(plain_scores(last["path"])));
    EXPECT_THAT(read_file(folder_ / "report.html"), HasSubstr("SVT-AV1"));
}

} // namespace
} // namespace s2vk::test
