#include <csignal>
#include <regex>

#include <gmock/gmock.h>

#include "cli/support.hpp"

namespace s2vk::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Target : public testing::Test {
protected:
    [[nodiscard]] Arguments command(const Arguments& arguments,
                                    const std::string& options = "-crf {10..45}") const {
        return ssimulacra2_vk(join({{"target", "--backend", "cpu", source},
                                    arguments,
                                    {"--encoder", "x264=" + encoder + " " + options}}));
    }

    [[nodiscard]] double pooled(const std::string& file, const char* pool) const {
        return Json::parse(score_on_cpu({source, file, "--summary", "-"}).out)["encodes"][0][pool];
    }

    [[nodiscard]] ptrdiff_t file_count() const {
        return std::distance(fs::directory_iterator(folder.path()), {});
    }

    TempFolder folder;
    std::string encoder = "-c:v libx264 -preset veryfast";
    std::string source = make_clip(folder / "source.mkv", 24, {"-crf", "0"});
    std::string output = folder / "out 100%d.mp4";
};

TEST_F(Target, DeliversTheLastSettingThatReachesThePool) {
    const Outcome outcome = run(command({output, "--score", "50", "--pool", "p5", "--tolerance",
                                         "0", "--summary", "-", "--log", folder / "log.json"}));
    ASSERT_TRUE(outcome.ok()) << outcome;
    const Json account = Json::parse(outcome.out)["target"][0];
    EXPECT_EQ(account["reached"], pooled(output, "p5"));
    EXPECT_GE(account["reached"], 50);
    EXPECT_EQ(read_record(folder / "log.json").settings["files"]["distorted"][0]["path"], output);
    EXPECT_EQ(file_count(), 3);

    const std::string next = std::to_string(std::stoi(account.value("setting", "")) + 1);
    run_checked(ffmpeg({"-i", source, "-preset", "veryfast", "-crf", next, folder / "next.mp4"}));
    EXPECT_LT(pooled(folder / "next.mp4", "p5"), 50);
}

TEST_F(Target, SearchesBitratesToo) {
    run_checked(command({output, "--score", "70"}, "-b:v {20..600..4}k"));
    EXPECT_THAT(pooled(output, "mean"), testing::AllOf(testing::Ge(70), testing::Lt(73)));
}

TEST_F(Target, SearchesALongClipOnSamplesAndScoresWhatItDelivers) {
    make_clip(source, 4000,
              {"-crf", "5", "-vf", "scale=48:32,noise=c0s=20:c0f=t:enable='lt(mod(n,900),300)'"});
    const Outcome outcome = run(command({output, "--score", "55", "--summary", "-"}));
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("Sample of"));
    const Json summary = Json::parse(outcome.out);
    EXPECT_EQ(summary["encodes"][0]["frames"], 4000);
    EXPECT_EQ(summary["target"][0]["reached"], pooled(output, "mean"));
    EXPECT_THAT(summary["target"][0]["reached"].get<double>(),
                testing::AllOf(testing::Ge(55), testing::Lt(62)));
    EXPECT_LE(summary["target"][0]["whole_encodes"], 3);
}

TEST_F(Target, SamplesScoreAsTheirSourceDoesWhateverItsFormat) {
    encoder = "-c:v libx264 -preset ultrafast -pix_fmt yuv444p";
    for (const auto& [name, codec, size] : {std::tuple{"odd.mkv", "ffv1", "49x33"},
                                            {"full.avi", "mjpeg", "48x32"},
                                            {"rgb.mov", "qtrle", "48x32"}}) {
        source = make_clip(folder / name, 400, {"-c:v", codec, "-s", size, "-vf", "loop=-1:1"});
        const Outcome outcome = run(
            command({output, "--score", "0", "--overwrite", "--ref-vf", "vflip"}, "-qp {9,10}"));
        std::smatch found;
        ASSERT_TRUE(
            std::regex_search(outcome.err, found, std::regex("Sample .* at 10 scores (.*)")))
            << outcome;
        EXPECT_NEAR(std::stod(found[1]),
                    std::stod(outcome.out.substr(outcome.out.find("mean is ") + 8)), 2)
            << outcome;
    }
}

TEST_F(Target, KeepsAudioAndSubtitlesOrSaysWhyNot) {
    write_file(folder / "words.srt", "1\n00:00:00,100 --> 00:00:00,900\nHello there\n");
    run_checked(ffmpeg({"-f",
                        "lavfi",
                        "-i",
                        "sine=d=1",
                        "-i",
                        source,
                        "-i",
                        folder / "words.srt",
                        "-map",
                        "0",
                        "-map",
                        "1",
                        "-map",
                        "0",
                        "-map",
                        "2",
                        "-c:v",
                        "copy",
                        "-c:a",
                        "aac",
                        "-c:s",
                        "copy",
                        "-metadata:s:a:1",
                        "language=fra",
                        folder / "film.mkv"}));
    source = folder / "film.mkv";
    const auto audio_of = [](const std::string& file) {
        return run_checked(
                   ffmpeg({"-i", "file:" + file, "-map", "a:1", "-c", "copy", "-f", "md5", "-"}))
            .out;
    };
    for (const auto& [name, subtitles] : {std::pair{"a.mkv", "subrip"}, {"a.mp4", "mov_text"}}) {
        run_checked(command({folder / name, "--score", "70"}));
        EXPECT_THAT(run_checked(ffprobe({"-show_entries", "stream=codec_name:stream_tags=language",
                                         "-of", "csv=p=0", folder / name}))
                        .out,
                    testing::ContainsRegex(std::string("^h264.*\naac.*\naac,fra\n") + subtitles));
        EXPECT_EQ(audio_of(folder / name), audio_of(source));
        EXPECT_THAT(run_checked(ffmpeg({"-i", folder / name, "-f", "srt", "-"})).out,
                    HasSubstr("Hello there"));
    }

    encoder = "-c:v libvpx-vp9 -cpu-used 8";
    const Outcome refused = run(command({folder / "a.webm", "--score", "70"}));
    EXPECT_TRUE(refused.refused()) << refused;
    EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("Opus"), testing::Not(HasSubstr("scores"))));
    run_checked(command({folder / "a.webm", "--score", "10"}, "-crf 30 -c:a libopus"));
}

TEST_F(Target, FailsWithTheCauseAndLeavesNothing) {
    const Outcome beyond = run(command({output, "--score", "99"}, "-crf {30..45}"));
    EXPECT_EQ(beyond.status, 1);
    EXPECT_THAT(
        beyond.err,
        testing::ContainsRegex("99 is out of reach: the best found is [0-9.]+, with .* -crf 30\n"));
    EXPECT_THAT(run(command({output, "--score", "50"}, "-frames:v 9 -crf {10..45}")).err,
                HasSubstr("lacks 15 frames"));
    EXPECT_THAT(run(command({folder / "a.m3u8", "--score", "50"})).err, HasSubstr("single video"));
    EXPECT_EQ(run(command({output, "--score", "101"})).status, 2);

    Process slow(command({output, "--score", "50"}, "-vf realtime=speed=0.05 -crf {10..45}"));
    ASSERT_TRUE(slow.wait_for_text("Encoding the whole clip"));
    slow.signal(SIGTERM);
    EXPECT_EQ(slow.wait().signal, SIGTERM);
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Target, ReplacesAFileOnlyWhenAskedAndOnlyWithASuccess) {
    write_file(output, "earlier");
    EXPECT_THAT(run(command({output, "--score", "70"})).err, HasSubstr("--overwrite"));
    EXPECT_EQ(run(command({output, "--score", "99", "--overwrite"}, "-crf 40")).status, 1);
    EXPECT_EQ(read_file(output), "earlier");
    EXPECT_THAT(run(command({source, "--score", "70", "--overwrite"})).err,
                HasSubstr("also the source"));
    run_checked(command({output, "--score", "70", "--overwrite"}));
    EXPECT_GE(pooled(output, "mean"), 70);
}

} // namespace
} // namespace s2vk::test
