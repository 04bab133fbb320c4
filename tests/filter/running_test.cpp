#include <csignal>
#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

using testing::EndsWith;

/// By a relative path, since LD_PRELOAD cannot hold a space.
RunOptions preloading(const std::filesystem::path& library) {
    return {.environment = {{"LD_PRELOAD", "./" + library.filename().string()}},
            .directory = library.parent_path()};
}

class Running : public OnEachBackend {
protected:
    const std::vector<Arguments> endless_ = {source(noisy_pattern(1 << 30)),
                                             source(pattern(1 << 30))};

    /// Prints metadata as JSON to a file, and as text so that a test can follow the run.
    [[nodiscard]] std::string printing() const {
        return ",metadata=mode=print:format=json:file=" + folder_ / "printed.json" +
               ",metadata=mode=print:key=lavfi.ssimulacra2.score";
    }

    void expect_valid_ending(const Outcome& outcome, size_t least_rows) {
        const Scoring scoring = {outcome, nlohmann::json::parse(read_file(log_path()))};
        EXPECT_EQ(scoring.summaries(), 1) << outcome;
        EXPECT_GE(scoring.scores().size(), least_rows);
        EXPECT_TRUE(scoring.log.at("pooled_metrics").at("ssimulacra2").at("mean").is_number());
        EXPECT_EQ(nlohmann::json::parse(read_file(folder_ / "printed.json")).size(),
                  scoring.scores().size());
    }
};
INSTANTIATE_ON_EACH_BACKEND(Running);

TEST_P(Running, LimitOnTheOutput) {
    for (const Arguments& limit : {Arguments{"-t", "0.4"}, Arguments{"-frames:v", "10"}}) {
        const Scoring scoring =
            score(endless_, {.after = printing(), .output = join({limit, {"-f", "null", "-"}})});
        expect_valid_ending(scoring.outcome, 10);
        EXPECT_LE(scoring.scores().size(), 20);
    }
}

TEST_P(Running, Interrupt) {
    Process process(command(endless_, {.after = printing()}));
    ASSERT_TRUE(process.wait_for_text("frame:5 "));
    process.signal(SIGINT);
    expect_valid_ending(process.wait(), 6);
}

TEST_P(Running, QuitKey) {
    Process process(command(endless_, {.after = printing(), .global = {"-stats_period", "0.05"}}));
    ASSERT_TRUE(process.wait_for_text("frame:5 "));
    process.send("q");
    const Outcome outcome = process.wait();
    EXPECT_TRUE(outcome.ok()) << outcome;
    expect_valid_ending(outcome, 6);
}

TEST_P(Running, KillLeavesWholeLines) {
    for (const std::string name : {"log.jsonl", "log.csv"}) {
        Process process(
            command(endless_, {.options = "log_path=" + folder_ / name, .after = printing()}));
        ASSERT_TRUE(process.wait_for_text("frame:5 "));
        process.signal(SIGKILL);
        process.wait();
        const std::string log = read_file(folder_ / name);
        EXPECT_GE(occurrences(log, "\n"), 7);
        EXPECT_THAT(log, EndsWith("\n"));
    }
}

TEST_P(Running, FourInstancesScoreAsWhenAlone) {
    std::string graph;
    Arguments inputs = source(pattern(8));
    for (int i = 1; i <= 4; ++i) {
        inputs = join({inputs, source(noisy_pattern(8, 5 * i))});
        graph += std::format("{}[{}][0]ssimulacra2_vk=backend={}:log_path={}", i > 1 ? ";" : "", i,
                             backend(), folder_ / std::to_string(i));
    }
    run_checked(ffmpeg(join({inputs, {"-lavfi", graph, "-f", "null", "-"}})));
    for (int i = 1; i <= 4; ++i) {
        EXPECT_EQ(read_scores(folder_ / std::to_string(i)),
                  score({source(noisy_pattern(8, 5 * i)), source(pattern(8))}).scores());
    }
}

TEST_F(FilterTest, FastSourceDoesNotPileUp) {
    const auto peak_kilobytes = [&](int frames) {
        const Arguments clip = source(std::format("color=s=64x64:r=1:d={},format=yuv444p", frames));
        const Scoring scoring = score({clip, clip}, {.options = "log_path=/dev/null"});
        EXPECT_THAT(scoring.outcome.err, HasSubstr(std::format("Spread of {} frames", frames)));
        return scoring.outcome.peak_kilobytes;
    };
    // Keeping as little as a frame's header for each pair would add 8 MB.
    EXPECT_LT(peak_kilobytes(21000) - peak_kilobytes(1000), 6000);
}

TEST_F(FilterTest, LogThatCannotBeWritten) {
    const Arguments clip = source(pattern(3));
    const std::string missing = folder_ / "missing/log.json";
    EXPECT_TRUE(is_refused(attempt({clip, clip}, {.options = "log_path=" + missing}),
                           {missing, "No such file"}));
    for (const std::string option : {"log_path", "stats_file"}) {
        EXPECT_TRUE(is_refused(attempt({clip, clip}, {.options = option + "=/dev/full"}),
                               {"/dev/full", "No space"}));
    }
}

TEST_F(FilterTest, FailureBeforeScoringLeavesTheLog) {
    const Arguments clip = source(pattern(3));
    write_file(log_path(), "earlier results");
    for (const Arguments& failing :
         {command({clip, source(pattern(3) + ",scale=54:96,setsar=1")}, {}),
          command({clip, clip}, {.output = {folder_ / "missing/out.mkv"}}),
          command({clip, clip}, {.after = ",crop=4000:4000"}),
          command({clip, clip}, {.options = "backend=vulkan:device=no such device"})}) {
        EXPECT_TRUE(run(failing).refused());
        EXPECT_EQ(read_file(log_path()), "earlier results");
    }
}

TEST_F(FilterTest, AwkwardPathsAndADecimalCommaLocale) {
    const Arguments clip = source(pattern(2));
    const Scoring scoring =
        score({clip, clip},
              {.options = R"(log_path=a b\\:c\\\'d"得分.json)",
               .run = {.environment = {{"LC_ALL", "de_DE.UTF-8"}}, .directory = folder_.path()}});
    EXPECT_THAT(read_scores(folder_ / "a b:c'd\"得分.json"), testing::ElementsAre(100, 100));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("score: 100.000000"));
}

TEST_F(FilterTest, WithoutAGpuTheCpuScoresAndSaysWhy) {
    const Arguments clip = source(pattern(2));
    const RunOptions no_driver = {.environment = {{"VK_DRIVER_FILES", "/nonexistent"}}};
    const RunOptions no_loader = preloading(NO_LOADER_LIBRARY);

    for (const RunOptions& machine : {no_driver, no_loader}) {
        const Scoring scoring = score({clip, clip}, {.options = "backend=auto", .run = machine});
        EXPECT_TRUE(is_perfect(scoring, 2));
        EXPECT_EQ(scoring.log.at("settings").at("backend"), "cpu");
        EXPECT_THAT(scoring.outcome.err, HasSubstr("Using the CPU: "));
        EXPECT_TRUE(is_refused(attempt({clip, clip}, {.options = "backend=vulkan", .run = machine}),
                               {"Vulkan"}));
    }
}

TEST_F(FilterTest, LostDeviceFailsTheRunAndKeepsTheRows) {
    const Arguments endless = source(pattern(1 << 30));
    RunOptions failing = preloading(INTERPOSER_LIBRARY);
    failing.environment["S2VK_TEST_FAIL_AT"] = "1500";
    const Scoring scoring =
        attempt({endless, endless}, {.options = "backend=vulkan", .run = failing});
    EXPECT_TRUE(is_refused(scoring, {": Error"}));
    EXPECT_THAT(scoring.scores(), testing::AllOf(Not(testing::IsEmpty()), testing::Each(100)));
    EXPECT_EQ(scoring.log.at("complete"), false);
}

TEST_F(FilterTest, SoftwareDriverIsPassedOver) {
    const Arguments clip = source(pattern(1));
    const std::string device =
        score({clip, clip}, {.options = "backend=vulkan"}).log.at("settings").at("device");
    const Scoring scoring = score({clip, clip}, {.options = "backend=auto"});
    EXPECT_EQ(scoring.log.at("settings").at("backend"),
              device.starts_with("llvmpipe") ? "cpu" : "vulkan");
}

TEST_F(FilterTest, AnInputCanFeedAnotherOutputToo) {
    const Arguments clip = encode("clip.mkv", source(pattern(300)), lossless());
    // The encoder's delay makes its output the one that ffmpeg has to feed first.
    const Arguments encoded = {"-c:v", "libx264", "-preset", "slow", folder_ / "encoded.mkv"};
    const Arguments copied = {"-map", "1:v", "-c", "copy", folder_ / "copied.mkv"};
    for (const Arguments& others :
         {join({{"-map", "0:v"}, encoded}), join({{"-map", "1:v"}, encoded}),
          join({copied, {"-map", "1:v"}, encoded})}) {
        const Scoring scoring = attempt(
            {clip, clip}, {.before = "[0:v][1:v]",
                           .after = "[scored]",
                           .output = join({{"-map", "[scored]", "-f", "null", "-"}, others}),
                           .run = {.timeout = std::chrono::minutes(1)}});
        EXPECT_TRUE(is_perfect(scoring, 300));
    }
}

} // namespace
} // namespace s2vk::test
