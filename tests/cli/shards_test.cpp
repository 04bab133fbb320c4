#include <gmock/gmock.h>

#include "cli/support.hpp"
#include "scoring/jobs.hpp"

namespace s2vk::test {
namespace {

using testing::HasSubstr;

constexpr int clip_frames = 240;

/// Encodes of the same pattern, and how to score them.
struct Case {
    const char* name;
    std::string reference;
    std::string encode;
    Arguments encode_options;
    Arguments scoring_options = {};
};

std::ostream& operator<<(std::ostream& stream, const Case& test) {
    return stream << test.name;
}

Arguments gops(const std::string& more) {
    return {"-x264-params", "keyint=25:bframes=3:b-adapt=0:scenecut=0:" + more};
}

/// What must not depend on how the work was split.
Json outcome_of(const std::string& log) {
    Json parsed = Json::parse(read_file(log));
    parsed.erase("fps");
    return parsed;
}

void expect_same_logs(const std::string& split, const std::string& single) {
    const Json differences = Json::diff(outcome_of(single), outcome_of(split));
    EXPECT_TRUE(differences.empty()) << differences.dump().substr(0, 1000);
}

class Shards : public testing::TestWithParam<Case> {};

TEST_P(Shards, MergedEqualOnePassRowForRow) {
    const Case& test = GetParam();
    const TempFolder folder;
    const Arguments inputs =
        join({{make_clip(folder / test.reference, clip_frames, gops("crf=10:open-gop=1")),
               make_clip(folder / test.encode, clip_frames, test.encode_options)},
              test.scoring_options});
    const auto score = [&](const Arguments& options) {
        const Outcome outcome = score_on_cpu(join({inputs, options}));
        EXPECT_TRUE(outcome.ok()) << outcome;
        EXPECT_THAT(outcome.err, testing::Not(HasSubstr("[error]")));
        return outcome.out;
    };
    const std::string table = score({"--log", folder / "single.json"});
    ASSERT_GT(read_scores(folder / "single.json").size(), 20);

    score({"--shard", "1/3", "--log", folder / "1.json"});
    score({"--shard", "2/3", "--log", folder / "2.jsonl", "--jobs", "2"});
    score({"--shard", "3/3", "--log", folder / "3.json"});
    const Outcome merged = run(ssimulacra2_vk({"merge", folder / "3.json", folder / "1.json",
                                               folder / "2.jsonl", "--log", folder / "all.json"}));
    ASSERT_TRUE(merged.ok()) << merged;
    EXPECT_EQ(merged.out, table);
    expect_same_logs(folder / "all.json", folder / "single.json");
}

std::vector<Case> cases() {
    const Arguments open = gops("crf=30:open-gop=1");
    return {
        {"b_frames", "r.mp4", "e.mp4", gops("crf=30")},
        {"open_gop_mp4_against_mkv", "r.mkv", "e.mp4", open},
        {"open_gop_mkv_against_mp4", "r.mp4", "e.mkv", open},
        {"transport_stream", "r.ts", "e.mkv", open},
        {"late_start", "r.mkv", "e.mp4", join({open, {"-output_ts_offset", "7.3"}})},
        {"lower_rate", "r.mp4", "e.mkv", join({open, {"-r", "10", "-t", "9.9"}})},
        {"shorter_encode", "r.mp4", "e.mkv", join({open, {"-t", "3"}})},
        {"longer_encode", "r.mp4", "e.mkv", join({open, {"-frames:v", "300"}})},
        {"first_frame_lacking", "r.mp4", "e.mkv", {"-crf", "18", "-vf", "trim=start_frame=1"}},
        {"offset_and_subsample",
         "r.mkv",
         "e.mp4",
         join({open, {"-vf", "trim=start_frame=5"}}),
         {"--offset", "5", "--n-subsample", "7"}},
        {"by_index", "r.mkv", "e.mp4", open, {"--sync", "index", "--offset", "-2"}},
        {"by_pts", "r.mkv", "e.mp4", open, {"--sync", "pts"}},
    };
}

INSTANTIATE_TEST_SUITE_P(, Shards, testing::ValuesIn(cases()), testing::PrintToStringParamName());

TEST(Jobs, EqualOnePassForEncodesOfDifferentRates) {
    const TempFolder folder;
    const Arguments inputs{make_clip(folder / "r.y4m", clip_frames, {"-c:v", "wrapped_avframe"}),
                           make_clip(folder / "a.mp4", clip_frames / 2, {"-vf", "fps=12000/1001"}),
                           make_clip(folder / "b.mkv", clip_frames, gops("crf=30"))};
    ASSERT_TRUE(score_on_cpu(join({inputs, {"--log", folder / "single.json"}})).ok());
    const Outcome split = score_on_cpu(join({inputs, {"--log", folder / "split.json", "-j", "4"}}));
    ASSERT_TRUE(split.ok()) << split;
    expect_same_logs(folder / "split.json", folder / "single.json");
}

TEST(Jobs, NumberAStreamCutMidGopFromItsFirstDecodedFrame) {
    const TempFolder folder;
    const std::string whole =
        read_file(make_clip(folder / "r.ts", clip_frames, gops("open-gop=1")));
    constexpr size_t packet = 188;
    write_file(folder / "cut.ts", whole.substr(whole.size() / packet / 7 * packet));
    const Arguments inputs{folder / "cut.ts", folder / "cut.ts"};
    ASSERT_TRUE(score_on_cpu(join({inputs, {"--log", folder / "single.json"}})).ok());
    const Outcome split = score_on_cpu(join({inputs, {"--log", folder / "split.json", "-j", "3"}}));
    ASSERT_TRUE(split.ok()) << split;
    expect_same_logs(folder / "split.json", folder / "single.json");
}

TEST(Jobs, TakeTheDevicesInTurn) {
    VideoFile file;
    file.times = {0, 1, 2, 3, 4, 5};
    const std::vector files{file, file};
    ScoreRequest request;
    request.jobs = 3;
    request.devices = {"4", "7"};
    const auto commands = [&] { return job_commands(request, files, choose_spread(request, 6)); };
    const auto with = [](const char* text) { return testing::Contains(HasSubstr(text)); };
    EXPECT_THAT(commands(),
                testing::ElementsAre(with("device=4"), with("device=7"), with("device=4")));
    request.vulkan_decoding = true;
    EXPECT_THAT(commands(), testing::ElementsAre(with("=vk:4"), with("=vk:7"), with("=vk:4")));
}

TEST(Jobs, RefuseAStreamWithoutTimestamps) {
    const TempFolder folder;
    const std::string raw = make_clip(folder / "raw.h264", 30, {});
    const Outcome outcome = score_on_cpu({raw, raw, "--jobs", "2"});
    EXPECT_TRUE(outcome.refused()) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("raw.h264' has frames without timestamps"));
}

TEST(Segments, AreNotForAnEncodeThatMayBeAnExcerpt) {
    std::vector<VideoFile> files(3);
    files[0].duration = 95;
    files[1].duration = 300;
    files[2].duration = 100;
    EXPECT_FALSE(could_hide_an_excerpt(files, 4));
    files[0].duration = 70;
    EXPECT_TRUE(could_hide_an_excerpt(files, 4));
}

} // namespace
} // namespace s2vk::test
