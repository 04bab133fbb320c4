#include <csignal>

#include <gmock/gmock.h>

#include "cli/support.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class Command : public testing::Test {
protected:
    std::string encode(const std::string& name, const std::string& crf) {
        return make_clip(folder / name, 24, {"-crf", crf});
    }

    TempFolder folder;
    std::string reference = encode("reference.mkv", "0");
    std::string log = folder / "log.json";
};

/// The 321×241 check picture of docs/scores.md, with its codes rounded down to a multiple of
/// `step`.
std::string check_picture(int step) {
    std::string picture = "P6\n321 241\n255\n";
    for (int y = 0; y < 241; ++y) {
        for (int x = 0; x < 321; ++x) {
            for (int c = 0; c < 3; ++c) {
                const int t = ((x * (3 + c) + y * (5 - c)) / 8 + 40 * c) % 400;
                picture += static_cast<char>((28 + std::min(t, 400 - t)) / step * step);
            }
        }
    }
    return picture;
}

TEST_F(Command, PrintsTheBareScoreOfLibjxlForTwoPictures) {
    write_file(folder / "100%d.ppm", check_picture(1));
    write_file(folder / "b.ppm", check_picture(8));
    const Outcome outcome = score_on_cpu({folder / "100%d.ppm", folder / "b.ppm"});
    ASSERT_THAT(outcome.out, testing::MatchesRegex("[0-9.]+\n")) << outcome;
    EXPECT_NEAR(std::stod(outcome.out), 67.09424512, 1e-5);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Command, TabulatesTheFiltersScores) {
    const std::string poor = encode("poor.mp4", "35");
    run_checked(ffmpeg({"-i", poor, "-i", reference, "-lavfi",
                        "ssimulacra2_vk=backend=cpu:chroma=nearest:log_path=" + folder / "f.json",
                        "-f", "null", "-"}));
    const std::vector<double> expected = read_scores(folder / "f.json");

    const Outcome outcome = score_on_cpu({reference, encode("good.mp4", "15"), poor, "--log", log,
                                          "--chroma", "nearest", "--pool", "P95"});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_EQ(read_scores(log, "ssimulacra2_1"), expected);
    std::string row = "poor.mp4 +[0-9.]+ +24";
    for (const char* name : {"mean", "median", "p5", "p95", "min"}) {
        row += " +" + fixed(Statistics(expected)[name], 3);
    }
    EXPECT_THAT(outcome.out, ContainsRegex(row));
    EXPECT_THAT(outcome.out, ContainsRegex("good.mp4 +poor.mp4 +\\+[^\n]* to [^\n]* 100.0% +0.0%"));
    EXPECT_EQ(run(ssimulacra2_vk({"report", log, "--pool", "p95"})).out, outcome.out);
}

TEST_F(Command, CountsOnlyVideoInTheBitrate) {
    const std::string silent = encode("silent.mp4", "30");
    run_checked(ffmpeg({"-i", silent, "-f", "lavfi", "-i", "sine=d=1", "-c:v", "copy", "-c:a",
                        "pcm_s16le", folder / "loud.mkv"}));
    run_checked(ffmpeg({"-i", silent, "-c", "copy", "-f", "rawvideo", folder / "bytes"}));
    const Outcome outcome = score_on_cpu({reference, folder / "loud.mkv", "--log", log});
    ASSERT_TRUE(outcome.ok()) << outcome;
    const Json file = read_record(log).settings["files"]["distorted"][0];
    EXPECT_EQ(file["video_bytes"], std::filesystem::file_size(folder / "bytes"));
    EXPECT_NEAR(file["duration"].get<double>(), 1.001, 0.001);
}

TEST_F(Command, GivesABdRateForGroupsOfFilesAndOfLogs) {
    const std::string low = encode("low.mp4", "35");
    const std::string high = encode("high.mp4", "20");
    const Outcome outcome =
        score_on_cpu({reference, "--group", "one", low, high, "--group", "same", high, low});
    EXPECT_THAT(outcome.out, ContainsRegex("BD-rate of same against one: [-+]0.00% over scores"))
        << outcome;

    score_on_cpu({reference, low, high, "--log", log});
    score_on_cpu({reference, low, "--log", folder / "lone.jsonl"});
    EXPECT_THAT(run(ssimulacra2_vk({"report", "--group", "two", log, "--group", "lone",
                                    folder / "lone.jsonl"}))
                    .out,
                HasSubstr("none, as lone has fewer than two encodes"));
}

TEST_F(Command, NotesWhatTheFiguresLeaveOut) {
    const Outcome outcome =
        score_on_cpu({reference, make_clip(folder / "small.mp4", 20, {"-s", "48x32"})});
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("small.mp4 is resampled from 48x32"),
                                   HasSubstr("0 frames of small.mp4 and 4 of the reference")));
}

TEST_F(Command, TakesAnyFileNameAsText) {
    const std::string name = "-y: a,b;'c' \"d\" [e] 100%d \\ $(f) 分数.mp4";
    encode(name, "30");
    const Outcome outcome = score_on_cpu({"--log", name + ".csv", "--", "reference.mkv", name},
                                         {.directory = folder.path()});
    EXPECT_THAT(outcome.out, HasSubstr(name)) << outcome;
    EXPECT_THAT(read_file(folder / (name + ".csv")), testing::StartsWith("frameNum,"));
}

TEST_F(Command, TakesAnEncodeThatIsNamedLikeASubcommand) {
    std::filesystem::copy(reference, folder / "target");
    EXPECT_THAT(
        run(ssimulacra2_vk({reference, "target", "--backend", "cpu"}), {.directory = folder.path()})
            .out,
        HasSubstr("target scores 100.00"));
}

TEST_F(Command, KeepsAnOptionsValueOutOfTheFilterGraph) {
    const Outcome outcome = score_on_cpu({reference, reference, "--matrix", "a:mode=fast,'b';[c]"});
    EXPECT_TRUE(outcome.refused()) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("a:mode=fast,'b';[c]"));
}

TEST_F(Command, LeavesStandardOutputToALogThatWantsIt) {
    const Outcome outcome = score_on_cpu({reference, reference, "--log", "-"});
    EXPECT_EQ(Json::parse(outcome.out)["pooled_metrics"]["ssimulacra2"]["min"], 100) << outcome;
}

TEST_F(Command, FailsWithTheCauseAndLeavesFilesAlone) {
    const std::string portrait = make_clip(folder / "portrait.mp4", 2, {"-vf", "transpose"});
    const std::string original = read_file(reference);
    write_file(log, "earlier");
    for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{folder / "absent.mp4", "--log", log}, "absent.mp4': No such file"},
             {{log}, "cannot read"},
             {{portrait, "--log", log, "--report", folder / "r.html"}, "64x96"},
             {{portrait, "--log", reference}, "also an input"},
             {{"--report", portrait, reference}, "not a text file"},
             {{reference, "--log", "/dev/full"}, "No space left"},
             {{reference, "--log", log, "--report", folder / "absent/r.html"}, "absent/r.html"},
             {{reference, "--log", log, "--shard", "0/2"}, "from 1 to N"},
             {{reference, "--log", log, "--shard", "1/25"}, "too few"},
             {Arguments(17, reference), "at most 16"},
             {{}, "distorted file"}}) {
        const Outcome outcome = score_on_cpu(join({{reference}, arguments}));
        EXPECT_TRUE(outcome.refused()) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_EQ(read_file(log), "earlier");
    EXPECT_EQ(read_file(reference), original);
    EXPECT_FALSE(std::filesystem::exists(folder / "r.html"));
}

TEST_F(Command, EndsItsLogWhenInterrupted) {
    run_checked(ffmpeg({"-stream_loop", "800", "-i", encode("short.mp4", "45"), "-c", "copy",
                        folder / "long.mp4"}));
    Process command(ssimulacra2_vk({folder / "long.mp4", folder / "long.mp4", "--backend", "cpu",
                                    "--log", log, "--stats-file", "-"}));
    ASSERT_TRUE(command.wait_for_text("n:5 "));
    command.signal(SIGTERM);
    EXPECT_EQ(command.wait().signal, SIGTERM);
    const Record saved = read_record(log);
    EXPECT_TRUE(saved.has_summary && saved.totals.cut_short);
    EXPECT_GE(saved.rows.size(), 5);
}

TEST(Devices, AreListedWithTheirSelfChecks) {
    EXPECT_THAT(run(ssimulacra2_vk({"devices"})).out,
                AllOf(ContainsRegex("\n0 [^\n]* passed"), HasSubstr(" CPU ")));
    const Outcome none =
        run(ssimulacra2_vk({"devices"}), {.environment = {{"VK_DRIVER_FILES", "/nonexistent"}}});
    EXPECT_TRUE(none.ok()) << none;
    EXPECT_THAT(none.out, AllOf(HasSubstr(" CPU "), HasSubstr("No Vulkan device")));
}

} // namespace
} // namespace s2vk::test
