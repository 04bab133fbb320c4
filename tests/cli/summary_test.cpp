#include <numeric>
#include <regex>

#include <gmock/gmock.h>

#include "analysis/clips.hpp"
#include "analysis/contests.hpp"
#include "analysis/summary.hpp"
#include "analysis/verdict.hpp"
#include "cli/support.hpp"
#include "results/csv.hpp"

namespace s2vk::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Points = std::vector<RatePoint>;

void add_encodes(std::vector<Record>& runs, const std::string& clip, const std::string& group,
                 const Points& points, int height = 48) {
    for (const auto& [rate, score] : points) {
        Record& run = runs.emplace_back(
            made_up_record(clip + ".json", {}, 2, [score](int64_t /*frame*/) { return score; }));
        run.settings["distorted"][0]["height"] = height;
        run.settings["files"] = {{"reference", {{"name", clip}, {"hash", clip}}},
                                 {"distorted",
                                  {{{"name", group + std::to_string(std::lround(rate))},
                                    {"group", group},
                                    {"video_bytes", rate * 125},
                                    {"duration", 1},
                                    {"cpu_seconds", 2},
                                    {"wall_seconds", 0.5}}}}};
    }
}

// The hull is SciPy's ConvexHull, and the crossing is brentq's on its PchipInterpolator.
TEST(Summary, HasTheHullAndTheSwitchPointOfSciPy) {
    std::vector<Record> runs;
    add_encodes(runs, "clip", "a", {{100, 40}, {200, 55}, {400, 64}, {800, 69}}, 24);
    add_encodes(runs, "clip", "a", {{150, 35}, {300, 57}, {600, 72}, {1200, 82}});
    const std::vector<Study> clips = clips_of(runs);
    const Json summary = summarise(clips);
    std::vector<double> hull;
    for (const Json& encode : summary["encodes"]) {
        if (encode["on_hull"] == true) {
            hull.push_back(encode["kbps"]);
        }
    }
    EXPECT_THAT(hull, ElementsAre(100, 200, 400, 600, 1200));
    ASSERT_EQ(summary["switch_points"].size(), 1);
    const Json& point = summary["switch_points"][0];
    EXPECT_EQ(point["from_height"], 24);
    EXPECT_NEAR(point["kbps"], 401.346485, 1e-3);
    EXPECT_NEAR(point["score"], 64.032905, 1e-4);
    EXPECT_THAT(clips[0].caveats,
                ElementsAre(HasSubstr("Each of a100 and 3 more is resampled from 64x24")));
}

TEST(Summary, TotalsTheClipsThatHaveABdRate) {
    std::vector<Record> runs;
    for (const auto& [clip, share] : {std::pair{"one", 0.5}, {"two", 0.8}, {"three", 1.0}}) {
        add_encodes(runs, clip, "a", {{100, 40}, {200, 60}});
        add_encodes(runs, clip, "b",
                    share < 1 ? Points{{100 * share, 40}, {200 * share, 60}}
                              : Points{{100, 70}, {200, 80}});
    }
    const std::vector<Study> clips = clips_of(runs);
    const Json summary = summarise(clips);
    EXPECT_THAT(summary["bd_rates"][2].value("reason", ""), HasSubstr("do not overlap"));
    EXPECT_EQ(summary["bd_rates"][3]["percent"], -35);
    EXPECT_EQ(summary["groups"][1]["cpu_seconds"], 12);
    EXPECT_THAT(
        verdict(clips, summary),
        ElementsAre("b needs 35.0% fewer bits than a for the same score, on 2 of the 3 clips"));
    EXPECT_EQ(summarise(clips_of(runs, "b"))["bd_rates"][3]["percent"], 62.5);
    EXPECT_ANY_THROW(clips_of(runs, "c"));
}

TEST(Summary, NeverComparesEncodesOfDifferentClips) {
    std::vector<Record> runs;
    add_encodes(runs, "one", "a", {{100, 40}, {200, 60}});
    add_encodes(runs, "two", "b", {{100, 40}, {200, 60}});
    const Json rates = summarise(clips_of(runs))["bd_rates"];
    EXPECT_THAT(rates,
                testing::AllOf(testing::SizeIs(2), testing::Each(testing::Truly([](auto& rate) {
                                   return rate.contains("reason");
                               }))));
    runs.pop_back();
    EXPECT_ANY_THROW(clips_of(runs));
}

TEST(Summary, SetsEachEncodeAgainstTheNearestOfAnotherGroup) {
    std::vector<Record> runs;
    add_encodes(runs, "clip", "a", {{100, 40}, {110, 45}, {400, 60}});
    add_encodes(runs, "clip", "b", {{150, 50}, {390, 70}});
    std::vector<std::pair<size_t, size_t>> pairs;
    for (const Contest& contest : nearest_contests(Study::of(runs))) {
        pairs.emplace_back(contest.first, contest.second);
    }
    EXPECT_THAT(pairs, ElementsAre(std::pair(0, 3), std::pair(1, 3), std::pair(2, 4)));
}

TEST(Summary, IsOneTableInCsvWhereNamesStayText) {
    EXPECT_EQ(summary_csv(Json::parse(R"({"complete": true,
        "encodes": [{"name": "=1+\"2\",3", "kbps": null}], "bd_rates": [{"percent": -1.5}]})")),
              "table,name,kbps,percent\n\"encodes\",\"'=1+\"\"2\"\",3\",,\n\"bd_rates\",,,-1.5\n");
}

class Pipeline : public testing::Test {
protected:
    TempFolder folder;
    std::string reference = make_clip(folder / "reference.mkv", 24, {"-crf", "0"});
    std::string good = make_clip(folder / "good.mkv", 24, {"-crf", "20"});
};

TEST_F(Pipeline, GateGoesByThePoolAndByMissingFrames) {
    const Outcome outcome = score_on_cpu({reference, good, "--summary", "-"});
    EXPECT_THAT(outcome.err, testing::ContainsRegex("good.mkv scores [0-9.]+: [a-z ]+.\n\nEncode"));
    const Json encode = Json::parse(outcome.out)["encodes"][0];
    const std::string between =
        std::to_string(std::midpoint<double>(encode["min"], encode["mean"]));
    EXPECT_EQ(score_on_cpu({reference, good, "--fail-under", between}).status, 0);
    const Outcome by_worst =
        score_on_cpu({reference, good, "--fail-under", between, "--pool", "min"});
    EXPECT_EQ(by_worst.status, 3);
    EXPECT_THAT(by_worst.err, HasSubstr("FAIL: the min of good.mkv is"));
    EXPECT_EQ(score_on_cpu({reference, good, "--fail-under", "1", "--pool", "stddev"}).status, 2);

    EXPECT_THAT(
        score_on_cpu({reference, make_clip(folder / "short.mkv", 20, {"-crf", "0"})}).out,
        testing::StartsWith("short.mkv scores 100.00: visually lossless, but it lacks 4 frames."));
    for (const auto& [filter, frames, status] :
         std::vector<std::tuple<std::string, int, int>>{{"null", 23, 3},
                                                        {"select=n-9", 23, 3},
                                                        {"framestep=2", 12, 0},
                                                        {"framestep=2", 6, 3}}) {
        const std::string cut = make_clip(folder / "cut.mkv", frames, {"-crf", "9", "-vf", filter});
        for (const char* step : {"1", "3"}) {
            EXPECT_EQ(
                score_on_cpu({reference, cut, "--fail-under", "0", "--n-subsample", step}).status,
                status)
                << filter << " " << frames << " " << step;
        }
    }
}

TEST_F(Pipeline, GateAndSummaryTakeFoldersOfPictures) {
    for (const auto& [name, frames] : {std::pair{"all", "2"}, {"same", "2"}, {"some", "1"}}) {
        std::filesystem::create_directory(folder / name);
        run_checked(ffmpeg({"-i", reference, "-frames:v", frames, folder / name + "/%d.png"}));
    }
    const Outcome same =
        score_on_cpu({folder / "all", folder / "same", "--fail-under", "100", "--summary", "-"});
    EXPECT_TRUE(same.ok()) << same;
    EXPECT_EQ(Json::parse(same.out)["encodes"][0]["frames"], 2);
    EXPECT_EQ(score_on_cpu({folder / "all", folder / "some", "--fail-under", "0"}).status, 3);
}

TEST_F(Pipeline, OtherMetricsAreFfmpegsOnTheScoredPairs) {
    // Without its first frames and at another size, it must be paired and scaled as for the score.
    const std::string late =
        make_clip(folder / "late.mkv", 20, {"-vf", "trim=start_frame=4,scale=72:48", "-crf", "25"});
    const std::string graph =
        "[0:v]trim=start_frame=4,settb=1001/24000,setpts=N,split=3[a][b][c];"
        "[1:v]scale=96:64:flags=bicubic,settb=1001/24000,setpts=N,split=3[d][e][f];"
        "[a][d]psnr;[b][e]ssim;[c][f]xpsnr";
    const std::string printed = run_checked(ffmpeg({"-v", "info", "-i", reference, "-i", late,
                                                    "-lavfi", graph, "-f", "null", "-"}))
                                    .err;
    const Outcome outcome = score_on_cpu({reference, late, "--offset", "4", "-j", "2", "--also",
                                          "psnr,ssim,xpsnr", "--log", folder / "log.json"});
    ASSERT_TRUE(outcome.ok()) << outcome;
    const Json summary = Json::parse(
        run_checked(ssimulacra2_vk({"report", folder / "log.json", "--summary", "-"})).out);
    for (const auto& [key, pattern] : {std::pair{"psnr", "average:([0-9.]+)"},
                                       {"ssim", "All:([0-9.]+)"},
                                       {"xpsnr", "XPSNR +y: ([0-9.]+)"}}) {
        std::smatch found;
        ASSERT_TRUE(std::regex_search(printed, found, std::regex(pattern))) << printed;
        EXPECT_NEAR(summary["encodes"][0][key], std::stod(found[1]), 1e-4) << key;
    }
}

} // namespace
} // namespace s2vk::test
