#include <format>
#include <random>

#include <gmock/gmock.h>

#include "cli/support.hpp"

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

/// Scores in one pass and in four segments at once. Gives what the second run said.
std::string expect_one_passes_rows(const TempFolder& folder, const Arguments& arguments,
                                   const Arguments& split = {"-j", "4"}) {
    const Outcome single =
        score_on_cpu(join({arguments, {"--log", folder / "single.json", "-j", "1"}}));
    const Outcome other = score_on_cpu(join({arguments, split, {"--log", folder / "split.json"}}));
    EXPECT_TRUE(single.ok() && other.ok()) << single << other;
    expect_same_logs(folder / "split.json", folder / "single.json");
    return other.err;
}

TEST(Jobs, EqualOnePassForEncodesOfDifferentRates) {
    const TempFolder folder;
    const Arguments inputs{make_clip(folder / "r.mp4", clip_frames, gops("crf=5")),
                           make_clip(folder / "a.mp4", clip_frames / 2, {"-vf", "fps=12000/1001"}),
                           make_clip(folder / "b.mkv", clip_frames, gops("crf=30"))};
    expect_one_passes_rows(folder, inputs);
}

TEST(Jobs, NumberAStreamCutMidGopFromItsFirstDecodedFrame) {
    const TempFolder folder;
    const std::string whole =
        read_file(make_clip(folder / "r.ts", clip_frames, gops("open-gop=1")));
    constexpr size_t packet = 188;
    write_file(folder / "cut.ts", whole.substr(whole.size() / packet / 7 * packet));
    const Arguments inputs{folder / "cut.ts", folder / "cut.ts"};
    expect_one_passes_rows(folder, inputs);
}

TEST(Jobs, SplitWhatCanBeSplit) {
    const TempFolder folder;
    const Arguments scroll{"-vf", "scroll=h=0.013"};
    const std::string late = make_clip(folder / "late.mkv", clip_frames,
                                       join({scroll, gops("crf=5"), {"-output_ts_offset", "2"}}));
    run_checked(ffmpeg(join({{"-copyts", "-i", late, "-vf", "fps=24000/1001:start_time=0"},
                             gops("crf=20"),
                             {folder / "padded.mp4"}})));
    for (const std::string& encode :
         {folder / "padded.mp4",
          make_clip(folder / "keys.flv", clip_frames,
                    join({scroll, {"-g", "10", "-force_key_frames", "expr:eq(n,1)"}})),
          make_clip(folder / "open.ts", clip_frames, join({scroll, gops("open-gop=1")})),
          make_clip(folder / "frozen.mp4", clip_frames,
                    join({gops(""),
                          {"-vf", "scroll=h=0.013,split[a][b];[a][b]freezeframes=100:124:99"}}))}) {
        EXPECT_THAT(expect_one_passes_rows(folder, {late, encode}),
                    testing::Not(HasSubstr("one pass")));
        EXPECT_EQ(read_scores(folder / "split.json").size(), clip_frames);
    }
}

TEST(Jobs, GiveWayToOnePassForWhatCannot) {
    const TempFolder folder;
    const std::string reference = make_clip(folder / "r.mp4", clip_frames, gops("crf=10"));
    write_file(
        folder / "resized.ts",
        read_file(make_clip(folder / "1.ts", 150, gops(""))) +
            read_file(make_clip(folder / "2.ts", 90, {"-vf", "trim=start_frame=150,scale=48:32"})));
    for (const std::string& encode :
         {make_clip(folder / "raw.h264", clip_frames, gops("")),
          make_clip(folder / "refresh.mp4", clip_frames, gops("intra-refresh=1")),
          folder / "resized.ts"}) {
        EXPECT_THAT(expect_one_passes_rows(folder, {reference, encode}), HasSubstr("one pass"));
    }
}

TEST(Jobs, FallBackToSoftwareWhereTheDeviceHasNoDecoder) {
    const TempFolder folder;
    const Arguments inputs{make_clip(folder / "r.mp4", 60, gops("crf=10")),
                           make_clip(folder / "e.mp4", 60, gops("crf=30"))};
    for (const char* decoder : {"cuda", "vaapi", "vulkan"}) {
        expect_one_passes_rows(folder, inputs, {"--decoder", decoder, "--device", "0"});
    }
    const Outcome absent =
        score_on_cpu(join({inputs, {"--vulkan-decoding", "--device", "no such"}}));
    EXPECT_THAT(absent.err, HasSubstr("no device 'no such'")) << absent;
}

TEST(Jobs, ShareTheirPairsAmongSeveralDevices) {
    const TempFolder folder;
    const Arguments inputs{make_clip(folder / "r.mp4", 50, gops("crf=10")),
                           make_clip(folder / "e.mp4", 50, gops("crf=30"))};
    run_checked(ssimulacra2_vk(join({inputs, {"--log", folder / "cpu.json"}})));
    run_checked(ssimulacra2_vk(
        join({inputs, {"--device", "0", "--device", "0", "--log", folder / "two.json"}})));
    EXPECT_EQ(read_record(folder / "cpu.json").settings["backend"], "cpu");
    EXPECT_EQ(read_record(folder / "two.json").settings["backend"], "vulkan");
    EXPECT_THAT(read_scores(folder / "two.json"),
                testing::Pointwise(testing::DoubleNear(1e-5), read_scores(folder / "cpu.json")));
}

/// Draws a reference, an encode and a split. $S2VK_TEST_MIXES asks for more than a quick few.
class Mix {
public:
    explicit Mix(int seed) : random_(seed) {}

    void check() {
        const std::string reference =
            encode("reference",
                   {"-f", "lavfi", "-i",
                    "testsrc2=s=64x64:d=" + pick({"5", "9"}) +
                        ":r=" + pick({"24000/1001", "25", "50"}) + ",scroll=h=0.013"},
                   "10");
        const Arguments timing =
            pick<Arguments>({{},
                             {},
                             {"-r", "12"},
                             {"-r", "30"},
                             {"-vf", "fps=20"},
                             {"-t", "3"},
                             {"-vf", "trim=start_frame=1,setpts=PTS-STARTPTS"},
                             {"-vf", "select=n-60,setpts=N/FRAME_RATE/TB"},
                             {"-vf", "select='mod(n,37)-5'", "-fps_mode", "vfr"},
                             {"-vf", "split[a][b];[a][b]freezeframes=50:70:49"},
                             {"-vf", "tpad=start=2:start_mode=clone"},
                             {"-vf", "trim=start_frame=30,setpts=PTS-STARTPTS"},
                             {"-output_ts_offset", "3.7"}});
        const Arguments inputs = join(
            {{reference, encode("encode", join({{"-i", reference}, timing}), "28")},
             pick<Arguments>(
                 {{}, {}, {}, {"--sync", "time"}, {"--sync", "index"}, {"--n-subsample", "3"}})});
        const Outcome single =
            score_on_cpu(join({inputs, {"-j", "1", "--log", folder_ / "single.json"}}));
        const int shards = pick<int>({1, 1, 2, 3});
        Arguments merging{"merge", "--log", folder_ / "split.json"};
        bool all_worked = true;
        for (int shard = 1; shard <= shards; ++shard) {
            merging.push_back(folder_ / std::to_string(shard));
            const Outcome part = score_on_cpu(
                join({inputs,
                      {"-j", pick({"2", "3", "5"}), "--shard", std::format("{}/{}", shard, shards),
                       "--log", merging.back()}}));
            EXPECT_TRUE(part.ok() || !single.ok()) << part;
            all_worked = all_worked && part.ok();
        }
        ASSERT_EQ(all_worked, single.ok()) << single;
        if (single.ok()) {
            run_checked(ssimulacra2_vk(merging));
            expect_same_logs(folder_ / "split.json", folder_ / "single.json");
        }
    }

private:
    template <class Choice = std::string> Choice pick(const std::vector<Choice>& choices) {
        return choices[random_() % choices.size()];
    }

    std::string encode(const std::string& name, const Arguments& input, const std::string& crf) {
        const std::string codec =
            pick({"libx264", "libx264", "libx264", "libx265", "libvpx-vp9", "libsvtav1"});
        const std::string gop = pick({"7", "25", "61", "250"});
        const std::string structure =
            "bframes=" + pick({"0", "3"}) + ":open-gop=" + pick({"0", "1"});
        const std::map<std::string, Arguments> settings{
            {"libx264", {"-preset", "veryfast", "-x264-params", structure}},
            {"libx265",
             {"-preset", "ultrafast", "-x265-params", structure + ":pools=none", "-pix_fmt",
              "yuv420p10le"}},
            {"libvpx-vp9", {"-deadline", "realtime", "-cpu-used", "8"}},
            {"libsvtav1", {"-preset", "11"}}};
        const std::string container = codec == "libx264"
                                          ? pick({".mp4", ".mkv", ".ts", ".flv", ".mov"})
                                      : codec == "libx265" ? pick({".mp4", ".mkv", ".ts"})
                                                           : pick({".mp4", ".webm", ".ivf"});
        run_checked(ffmpeg(join({input,
                                 {"-c:v", codec, "-crf", crf, "-g", gop},
                                 settings.at(codec),
                                 {folder_ / name + container}})));
        return folder_ / name + container;
    }

    std::mt19937 random_;
    TempFolder folder_;
};

TEST(Mixes, OfContainerGopTimingAndSplitGiveOnePassesRows) {
    const char* asked = std::getenv("S2VK_TEST_MIXES");
    for (int seed = 0; seed < (asked != nullptr ? std::stoi(asked) : 12); ++seed) {
        SCOPED_TRACE(seed);
        Mix(seed).check();
    }
}

} // namespace
} // namespace s2vk::test
