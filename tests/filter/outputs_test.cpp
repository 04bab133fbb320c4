#include <algorithm>
#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

using testing::ContainsRegex;
using testing::StartsWith;

class Outputs : public FilterTest {
protected:
    const std::vector<Arguments> inputs_ = {source(noisy_pattern(30)), source(pattern(30))};

    nlohmann::json printed_json() { return nlohmann::json::parse(read_file(folder_ / "printed")); }
    std::string print_json(const std::string& options = "") {
        return std::format(",metadata=mode=print:format=json:file={}{}", folder_ / "printed",
                           options);
    }
};

double summary_of(const Scoring& scoring) {
    const std::string label = "SSIMULACRA2 score: ";
    return std::stod(scoring.outcome.err.substr(scoring.outcome.err.find(label) + label.size()));
}

TEST_F(Outputs, SummaryEndsItsLineAndOtherLinesDescribeTheRun) {
    const Scoring scoring = score(inputs_);
    EXPECT_EQ(scoring.summaries(), 1);
    EXPECT_THAT(scoring.outcome.err, ContainsRegex("SSIMULACRA2 score: -?[0-9]+\\.[0-9]{6}\n"));
    const std::vector<double> scores = scoring.scores();
    const auto worst = std::ranges::min_element(scores) - scores.begin();
    EXPECT_THAT(scoring.outcome.err,
                HasSubstr(std::format("Worst frames: {} at {:.3f} s", worst, worst / 25.0)));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("Spread of 30 frames: min"));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("the reference is read as 96x54"));
}

TEST_F(Outputs, FirstInputPassesUntouched) {
    const Scoring scoring = score(inputs_, {.output = counted_output()});
    EXPECT_EQ(scoring.outcome.out, run_checked(ffmpeg(join({inputs_[0], counted_output()}))).out);
}

TEST_F(Outputs, SubsampledFiguresAreThoseOfTheRows) {
    const std::vector<double> all = score(inputs_).scores();
    const Scoring scoring =
        score(inputs_, {.options = "n_subsample=10", .output = counted_output()});
    EXPECT_EQ(scoring.frames(), sequence(0, 3, 10));
    EXPECT_EQ(scoring.scores(), (std::vector{all[0], all[10], all[20]}));
    EXPECT_EQ(scoring.output_frames(), 30);
    EXPECT_EQ(scoring.unpaired("reference"), 0);

    const double mean = (all[0] + all[10] + all[20]) / 3;
    EXPECT_NEAR(summary_of(scoring), mean, 1e-6);
    EXPECT_NEAR(scoring.log.at("pooled_metrics").at("ssimulacra2").at("mean"), mean, 1e-6);
}

TEST_F(Outputs, PoolInAnyLetterCase) {
    const Scoring scoring = score(inputs_, {.options = "pool=Min"});
    EXPECT_EQ(summary_of(scoring), std::ranges::min(scoring.scores()));
}

TEST_F(Outputs, NegativeScoresAreKept) {
    const Scoring scoring = score({source(pattern(2) + ",negate"), source(pattern(2))},
                                  {.options = "pool=harmonic_mean:sync=index"});
    EXPECT_LT(scoring.scores().at(0), 0);
    EXPECT_TRUE(scoring.log.at("pooled_metrics").at("ssimulacra2").at("harmonic_mean").is_null());
    EXPECT_EQ(scoring.summaries(), 0);
    EXPECT_THAT(scoring.outcome.err, HasSubstr("harmonic_mean is undefined"));
}

TEST_F(Outputs, TimelineChoosesTheFrames) {
    const Scoring scoring =
        score(inputs_, {.options = "enable='between(n,5,9)'", .output = counted_output()});
    EXPECT_EQ(scoring.frames(), sequence(5, 5));
    EXPECT_EQ(scoring.reference_frames(), sequence(5, 5));
    EXPECT_EQ(scoring.output_frames(), 30);
}

TEST_F(Outputs, StatsFileAndOtherLogFormats) {
    const Scoring scoring = score(inputs_, {.options = "f=-"});
    const std::string first = std::format("{:.6f}", scoring.scores().at(0));
    EXPECT_THAT(scoring.outcome.out, StartsWith("n:1 ssimulacra2:" + first + "\n"));

    const std::string csv = score(inputs_, {.options = "log_path=-:log_fmt=csv"}).outcome.out;
    EXPECT_THAT(csv, HasSubstr("\n0,0.000000,0," + first));
    EXPECT_EQ(occurrences(csv, "\n"), 31);

    score(inputs_, {.options = "log_path=" + folder_ / "a.jsonl"});
    EXPECT_EQ(occurrences(read_file(folder_ / "a.jsonl"), "\n{\"frameNum\""), 30);
}

TEST_F(Outputs, FastModeIsRecorded) {
    const Scoring fast = score(inputs_, {.options = "mode=fast"});
    EXPECT_EQ(fast.log.at("settings").at("mode"), "fast");
    EXPECT_NEAR(summary_of(fast), summary_of(score(inputs_)), 0.5);
}

TEST_F(Outputs, MetadataAsJson) {
    const Scoring scoring = score(inputs_, {.options = "n_subsample=2", .after = print_json()});
    const nlohmann::json rows = printed_json();
    ASSERT_EQ(rows.size(), 15);
    const nlohmann::json& metrics = scoring.log.at("frames").at(1).at("metrics");
    const auto text = [&](const char* key) {
        return std::format("{:.6f}", metrics.at(key).get<double>());
    };
    const nlohmann::json expected = {{"frame", 2},
                                     {"pts", 2},
                                     {"pts_time", 0.08},
                                     {"metadata",
                                      {{"lavfi.ssimulacra2.score", text("ssimulacra2")},
                                       {"lavfi.ssimulacra2.structure", text("structure")},
                                       {"lavfi.ssimulacra2.artifact", text("artifact")},
                                       {"lavfi.ssimulacra2.detail_loss", text("detail_loss")}}}};
    EXPECT_EQ(rows.at(1), expected);
}

TEST_F(Outputs, MetadataJsonEscapesTextAndKeepsToItsKey) {
    const std::string long_text(300, 'x');
    score(inputs_, {.after = ",metadata=mode=add:key=note:value='a\"\\\\\tb\xff文" + long_text +
                             "'" + print_json(":key=note")});
    const nlohmann::json expected = {{"note", "a\"\\\tb\uFFFD文" + long_text}};
    EXPECT_EQ(printed_json().at(0).at("metadata"), expected);
}

TEST_F(Outputs, MetadataJsonWithNoRowsIsAnEmptyArray) {
    score(inputs_, {.after = print_json(":key=absent")});
    EXPECT_EQ(printed_json(), nlohmann::json::array());
}

TEST_F(Outputs, MetadataJsonOnAFullDiskFailsTheRun) {
    EXPECT_TRUE(
        is_refused(attempt(inputs_, {.after = ",metadata=print:format=json:file=/dev/full"}),
                   {"/dev/full", "No space"}));
}

TEST_F(Outputs, FfprobeShowsTheScores) {
    const std::string graph =
        std::format("{}[a];{}[b];[a][b]ssimulacra2_vk=backend=cpu", noisy_pattern(30), pattern(30));
    const nlohmann::json probed = nlohmann::json::parse(
        run_checked(ffprobe(join({source(graph), {"-show_entries", "frame_tags", "-of", "json"}})))
            .out);
    std::vector<double> scores;
    for (const nlohmann::json& frame : probed.at("frames")) {
        scores.push_back(
            std::stod(frame.at("tags").at("lavfi.ssimulacra2.score").get<std::string>()));
    }
    EXPECT_EQ(scores, score(inputs_).scores());
}

TEST_F(Outputs, BadOptionsAreNamed) {
    for (const auto& [options, part] : {std::pair{"pool=average", "harmonic_mean"},
                                        {"matrix=rec709", "Unknown matrix 'rec709'"},
                                        {"first_frame=1", "2 values"},
                                        {"window_start=5:window_end=5", "window_end"},
                                        {"inputs=17", "inputs"}}) {
        EXPECT_TRUE(is_refused(attempt(inputs_, {.options = options}), {part}));
    }
}

} // namespace
} // namespace s2vk::test
