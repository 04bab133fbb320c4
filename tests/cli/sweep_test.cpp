#include <csignal>

#include <gmock/gmock.h>

#include "cli/support.hpp"

namespace s2vk::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Sweep : public testing::Test {
protected:
    [[nodiscard]] Arguments command(const Arguments& arguments) const {
        return ssimulacra2_vk(join({{"sweep", "--backend", "cpu", "--dir", study}, arguments}));
    }

    [[nodiscard]] Json summary() const { return Json::parse(read_file(study + "/summary.json")); }

    [[nodiscard]] std::map<std::string, fs::file_time_type> files(const char* extension) const {
        std::map<std::string, fs::file_time_type> found;
        for (const auto& entry : fs::recursive_directory_iterator(study)) {
            if (entry.path().extension() == extension && entry.path().parent_path() != study &&
                entry.path().stem() != "video") {
                found[entry.path()] = entry.last_write_time();
            }
        }
        return found;
    }

    TempFolder folder;
    std::string study = folder / "study";
    std::string one = make_clip(folder / "one.mkv", 12, {"-crf", "0"});
    std::string two = make_clip(folder / "two.mkv", 12, {"-crf", "0", "-vf", "negate,noise=c0s=9"});
    Arguments encoders{"--encoder", "fast=-c:v libx264 -preset ultrafast -crf {20,30,40}",
                       "--encoder", "better=-c:v libx264 -crf {20,30,40}"};
};

TEST_F(Sweep, GivesTheScoresOfItsFilesAndReportGivesItsTotals) {
    const Outcome outcome = run(command(join({{one, two, "--heights", "720,48"}, encoders})));
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("^better needs [0-9.]+% fewer bits than fast "
                                                    "for the same score, over 2 clips"));
    EXPECT_THAT(outcome.err, HasSubstr("has 64 lines, and is not scaled up"));
    const Json all = summary();
    ASSERT_EQ(all["encodes"].size(), 24);
    const Json& last = all["encodes"].back();
    EXPECT_EQ(last["name"], "better-48p-40.mkv");
    EXPECT_EQ(last["width"], 72);
    EXPECT_GT(last["cpu_seconds"], 0);
    const Json alone = Json::parse(score_on_cpu({two, last["path"], "--summary", "-"}).out);
    for (const char* key : {"kbps", "frames", "mean", "min"}) {
        EXPECT_EQ(alone["encodes"][0][key], last[key]) << key;
    }

    Arguments report{"report", "--anchor", "fast", "--summary", "-"};
    for (const auto& [log, time] : files(".json")) {
        report.push_back(log);
    }
    EXPECT_EQ(Json::parse(run_checked(ssimulacra2_vk(report)).out)["bd_rates"], all["bd_rates"]);
    EXPECT_NE(read_file(study + "/report.html").find("two.mkv"), std::string::npos);
}

TEST_F(Sweep, AfterAKillRedoesOnlyTheUnfinishedEncodes) {
    // This ffmpeg stalls on one encode, half written, for as long as a file exists.
    const std::string stalling = folder / "ffmpeg";
    write_file(
        stalling,
        "#!/bin/sh\nfor last; do :; done\n"
        "case $*,$last in *ultrafast*|*-frames*) ;; *'-crf 30'*,file:*) [ ! -e \"$0.stall\" ] ||"
        " { echo half >\"${last#file:}\"; exec sleep 300; } ;; esac\n"
        "exec \"$REAL\" \"$@\"\n");
    fs::permissions(stalling, fs::perms::owner_all);
    write_file(stalling + ".stall", "");
    const Arguments arguments = command(join({{one, "--ffmpeg", stalling}, encoders}));
    const RunOptions options{.environment = {{"REAL", program_folder() / "ffmpeg"}}};
    Process first(arguments, options);
    ASSERT_TRUE(first.wait_for_text("Encoded 5/6"));
    first.signal(SIGKILL);
    first.wait();
    const auto finished = files(".mkv");
    ASSERT_EQ(finished.size(), 5);

    fs::remove(stalling + ".stall");
    const Outcome second = run(arguments, options);
    ASSERT_TRUE(second.ok()) << second;
    EXPECT_THAT(second.err, HasSubstr("Encoded 1/1: better-30 of one.mkv"));
    EXPECT_THAT(files(".mkv"), testing::IsSupersetOf(finished));
    EXPECT_EQ(summary()["encodes"].size(), 6);
    EXPECT_TRUE(std::ranges::none_of(fs::recursive_directory_iterator(study), [](auto& entry) {
        return entry.path().string().find("unfinished") != std::string::npos;
    }));
}

TEST_F(Sweep, ReusesWhatStillHoldsAndNothingElse) {
    const auto progress = [&](const Arguments& arguments) {
        return run_checked(command(arguments)).err;
    };
    const std::string wider = "a=-c:v libx264 -crf {20,30,40}";
    progress({one, "--encoder", "a=-c:v libx264 -crf {20,30}"});
    const auto logs = files(".json");
    EXPECT_THAT(progress({one, "--encoder", wider}), HasSubstr("Encoded 1/1: a-40"));
    EXPECT_THAT(files(".json"), testing::IsSupersetOf(logs));

    const Json before = summary()["encodes"][0];
    EXPECT_THAT(progress({one, "--encoder", wider, "--chroma", "nearest"}),
                Not(HasSubstr("Encoded")));
    EXPECT_NE(summary()["encodes"][0]["mean"], before["mean"]);
    EXPECT_EQ(summary()["encodes"][0]["cpu_seconds"], before["cpu_seconds"]);

    EXPECT_THAT(progress({one, "--encoder", wider + " -bf 0"}), HasSubstr("Encoded 3/3"));
    fs::rename(two, one);
    EXPECT_THAT(progress({one, "--encoder", wider}), HasSubstr("Encoded 3/3"));
}

TEST_F(Sweep, ShardsShareTheEncodesOut) {
    for (const char* shard : {"2/2", "1/2"}) {
        EXPECT_THAT(run_checked(command(join({{one, "--shard", shard}, encoders}))).err,
                    HasSubstr("Encoded 3/3"));
    }
    const auto logs = files(".json");
    EXPECT_THAT(run_checked(command(join({{one}, encoders}))).out, HasSubstr("BD-rate of better"));
    EXPECT_EQ(files(".json"), logs);
}

TEST_F(Sweep, KeepsEveryFrameOfAVariableRateAndOfAFilteredClip) {
    const std::string uneven =
        make_clip(folder / "uneven.mkv", 24,
                  {"-crf", "0", "-vf", "settb=1/1000,setpts=N*30+mod(N\\,3)*12", "-enc_time_base",
                   "filter", "-fps_mode", "passthrough"});
    run_checked(command({uneven, "--ref-vf", "vflip", "--heights", "64", "--encoder",
                         "a=-c:v libx264 -vf format=yuv420p -qp 0"}));
    EXPECT_EQ(summary()["encodes"][0]["frames"], 24);
    EXPECT_EQ(summary()["encodes"][0]["min"], 100);
}

TEST_F(Sweep, TakesNamesAndOptionsAsText) {
    const std::string name = "-y: 'a' $(touch made) 100%d 分数.mkv";
    fs::rename(one, folder / name);
    const Outcome outcome =
        run(command({"--encoder", "../`touch made`=-metadata 'title=;touch made' -crf {20,30}",
                     "--", name}),
            {.directory = folder.path()});
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_EQ(summary()["encodes"][1]["group"], "../`touch made`");
    EXPECT_EQ(files(".mkv").size(), 2);
    EXPECT_FALSE(fs::exists(folder / "made"));
}

TEST_F(Sweep, FindsMistakesBeforeAnyEncode) {
    for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--encoder", "bad=-c:v libx246"}, "Unknown encoder 'libx246'"},
             {{"--encoder", "stray=-crf 20 " + two}, "already exists"},
             {{"--ffmpeg", folder / "absent"}, "absent: No such file"},
             {{"--anchor", "absent"}, "no --encoder has that name"},
             {{folder / "absent.mkv"}, "absent.mkv': No such file"}}) {
        const Outcome outcome = run(command(join({{one}, arguments, encoders})));
        EXPECT_TRUE(outcome.refused()) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_THAT(outcome.err, Not(HasSubstr("Encoded")));
    }
}

} // namespace
} // namespace s2vk::test
