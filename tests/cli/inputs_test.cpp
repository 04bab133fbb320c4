#include <csignal>

#include <gmock/gmock.h>

#include "cli/support.hpp"
#include "cli/web_server.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::HasSubstr;
using testing::SizeIs;

auto is_perfect(size_t frames) {
    return AllOf(SizeIs(frames), Each(100));
}

/// Files as they come: streams, raw video, excerpts, damage and pipes.
class Inputs : public testing::Test {
protected:
    static constexpr int length = 100;

    /// The reference through ffmpeg with these options.
    std::string derive(const std::string& name, const Arguments& options) {
        run_checked(ffmpeg(join({{"-i", reference}, options, {folder / name}})));
        return folder / name;
    }

    std::string lossless(const std::string& name, const Arguments& options) {
        return derive(
            name,
            join({{"-c:v", "libx264", "-preset", "veryfast", "-qp", "0", "-g", "20"}, options}));
    }

    Outcome attempt(const Arguments& arguments) {
        std::filesystem::remove(log);
        return score_on_cpu(join({arguments, {"--log", log}}));
    }

    std::vector<double> scores(const Arguments& arguments) {
        const Outcome outcome = attempt(arguments);
        EXPECT_TRUE(outcome.ok()) << outcome;
        return read_scores(log);
    }

    std::vector<double> filter_scores(const std::string& distorted, const std::string& original) {
        run_checked(
            ffmpeg({"-i", distorted, "-i", original, "-lavfi",
                    "[0:v][1:v]ssimulacra2_vk=backend=cpu:log_path=" + folder / "filter.json", "-f",
                    "null", "-"}));
        return read_scores(folder / "filter.json");
    }

    void expect_incomplete(const Arguments& files, const std::string& damaged) {
        for (const char* jobs : {"1", "3"}) {
            const Outcome outcome = attempt(join({files, {"-j", jobs}}));
            EXPECT_EQ(outcome.status, 1) << outcome;
            EXPECT_THAT(outcome.out, HasSubstr("INCOMPLETE"));
            const Record saved = read_record(log);
            EXPECT_TRUE(saved.totals.cut_short);
            EXPECT_THAT(saved.totals.faults, testing::ElementsAre(HasSubstr(damaged)));
            EXPECT_THAT(saved.rows, SizeIs(AllOf(testing::Gt(10), testing::Lt(length))));
        }
    }

    TempFolder folder;
    std::string reference = make_clip(folder / "reference.mkv", length,
                                      {"-vf", "scroll=h=0.013", "-qp", "0", "-g", "25"});
    std::string log = folder / "log.json";
};

TEST_F(Inputs, DefaultStreamIsScoredAndNamed) {
    const std::string two =
        lossless("two.mkv", {"-map", "0", "-map", "0", "-filter:v:0", "gblur", "-disposition:v:0",
                             "0", "-disposition:v:1", "default"});
    EXPECT_THAT(attempt({reference, two}).out, ContainsRegex("two.mkv \\(stream 1\\) .* 100.000"));
    EXPECT_THAT(scores({reference, two, "--stream", "v:0"}), Each(testing::Lt(90)));
    EXPECT_THAT(scores({two, two, "--stream", "0", "--ref-stream", "0"}), is_perfect(length));
    EXPECT_THAT(attempt({reference, two, "--stream", "a"}).err,
                HasSubstr("no video stream matches 'a'"));
}

TEST_F(Inputs, EveryRungOfALadderHasARow) {
    const Arguments rungs{"-map",    "0",        "-map",   "0",    "-s:v:0", "48x32",
                          "-b:v:0",  "50k",      "-b:v:1", "200k", "-c:v",   "libx264",
                          "-preset", "veryfast", "-g",     "25"};
    derive("rung%v.m3u8", join({rungs,
                                {"-f", "hls", "-hls_playlist_type", "vod", "-hls_time", "1",
                                 "-master_pl_name", "master.m3u8", "-var_stream_map", "v:0 v:1"}}));
    derive("ladder.mpd",
           join({rungs, {"-seg_duration", "1", "-adaptation_sets", "id=0,streams=v"}}));
    const std::vector<double> upper = scores({reference, folder / "rung1.m3u8"});
    const WebServer server(folder.path());
    for (const std::string& ladder : {folder / "master.m3u8", folder / "ladder.mpd",
                                      server.url("master.m3u8"), server.url("ladder.mpd")}) {
        const Outcome outcome = attempt({reference, ladder, "-j", "2"});
        EXPECT_THAT(outcome.out,
                    ContainsRegex("stream 0\\) +[0-9.]+ +100 .*stream 1\\) +[0-9.]+ +100 "))
            << outcome;
        EXPECT_EQ(read_scores(log, "ssimulacra2_1"), upper) << ladder;
    }
    std::filesystem::remove(folder / "rung12.ts");
    expect_incomplete({reference, folder / "rung1.m3u8"}, "rung12.ts");
}

TEST_F(Inputs, HttpsIsReadOnlyWithATrustedCertificateForThatHost) {
    lossless("served.mkv", {});
    const auto fetch = [&](const std::string& presented,
                           const std::optional<std::string>& trusted) {
        const WebServer server(folder.path(), presented);
        return score_on_cpu({reference, server.url("served.mkv"), "--log", log},
                            {.environment = {{"SSL_CERT_FILE", trusted}, {"SSL_CERT_DIR", {}}}});
    };
    const std::string right = make_certificate(folder / "right.pem", "IP:127.0.0.1");
    const std::string misnamed = make_certificate(folder / "misnamed.pem", "DNS:elsewhere.invalid");
    for (const Outcome& outcome :
         {fetch(right, {}), fetch(right, misnamed), fetch(misnamed, misnamed)}) {
        EXPECT_TRUE(outcome.refused()) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("certificate verify failed"));
    }
    const Outcome outcome = fetch(right, right);
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(read_scores(log), is_perfect(length));
}

TEST_F(Inputs, HttpsTrustsTheSystemsAuthorities) {
    const std::string store = "/etc/ssl/certs/ca-certificates.crt";
    const std::string certificate = make_certificate(folder / "own.pem", "IP:127.0.0.1");
    // The store is replaced only as this one program sees it.
    const Arguments with_store{"unshare",
                               "--map-root-user",
                               "--mount",
                               "sh",
                               "-c",
                               R"(mount --bind "$1" "$2" && shift 2 && exec "$@")",
                               "sh",
                               certificate,
                               store,
                               "env",
                               "-uSSL_CERT_FILE",
                               "-uSSL_CERT_DIR"};
    if (const Outcome trial = run(join({with_store, {"true"}})); !trial.ok()) {
        ASSERT_EQ(std::getenv("CI"), nullptr) << trial;
        GTEST_SKIP() << "this needs a mount namespace, and " << store;
    }
    const WebServer server(folder.path(), certificate);
    lossless("served.mkv", {});
    run_checked(join(
        {with_store, ffmpeg({"-i", server.url("served.mkv"), "-c", "copy", folder / "got.mkv"})}));
    EXPECT_THAT(scores({reference, folder / "got.mkv"}), is_perfect(length));
}

TEST_F(Inputs, RawVideoAndPictureSequencesTakeTheirOptions) {
    const std::string raw = derive("raw.yuv", {});
    EXPECT_THAT(attempt({reference, raw}).err, HasSubstr("--input-option video_size="));
    EXPECT_THAT(scores({reference, raw, "--input-option", "video_size=96x64", "--input-option",
                        "framerate=24000/1001"}),
                is_perfect(length));
    EXPECT_THAT(attempt({reference, reference, "--ref-input-option", "video_size=96x64"}).err,
                HasSubstr("no option 'video_size'"));

    const std::string sequence = derive("%03d.bmp", {"-frames:v", "12"});
    const std::string packed = derive(
        "rgb.mkv", {"-frames:v", "12", "-c:v", "ffv1", "-pix_fmt", "bgr0", "-vf", "format=bgr24"});
    EXPECT_THAT(scores({sequence, packed, "--ref-input-option", "framerate=24000/1001"}),
                is_perfect(12));
}

TEST_F(Inputs, ExcerptIsAlignedByItself) {
    const std::string excerpt =
        lossless("excerpt.mp4", {"-vf", "trim=start_frame=30:end_frame=80,setpts=PTS-STARTPTS"});
    for (const char* jobs : {"1", "3"}) {
        const Outcome outcome = score_on_cpu({reference, excerpt, "-j", jobs, "--log", "-"});
        EXPECT_THAT(outcome.err, HasSubstr("excerpt from frame 30")) << outcome;
        write_file(log, outcome.out);
        EXPECT_THAT(read_scores(log), is_perfect(50));
    }
    EXPECT_THAT(scores({reference, excerpt, "--offset", "1.25s"}), is_perfect(50));
    EXPECT_THAT(attempt({reference, excerpt, "--offset", "0"}).err, HasSubstr("--offset 30"));
    EXPECT_THAT(attempt({reference, excerpt, reference}).err, HasSubstr("Score it by itself"));
}

TEST_F(Inputs, StartAndEndAreFramesOrTimes) {
    const std::string poor = derive("poor.mp4", {"-crf", "35", "-g", "12"});
    const std::vector<double> all = scores({reference, poor});
    const std::vector part(all.begin() + 48, all.begin() + 60);
    EXPECT_EQ(scores({reference, poor, "--start", "48", "--end", "60"}), part);
    EXPECT_EQ(scores({reference, poor, "--start", "2s", "--end", "0:02.5"}), part);
    EXPECT_EQ(attempt({reference, poor, "--start", "soon"}).status, 2);
    EXPECT_THAT(attempt({reference, poor, "--start", "9", "--end", "9"}).err,
                HasSubstr("no frame"));
}

TEST_F(Inputs, FiltersComeBeforeScoring) {
    const std::string changed = lossless("changed.mp4", {"-vf", "hflip,framestep=2"});
    EXPECT_THAT(
        scores({reference, changed, "--ref-vf", "framestep=2", "--vf", "hflip", "--sync", "index"}),
        is_perfect(length / 2));
    EXPECT_THAT(attempt({reference, changed, "--vf", "split"}).err,
                HasSubstr("one input and one output"));
    EXPECT_THAT(attempt({reference, changed, "--vf", "nonesuch"}).err, HasSubstr("nonesuch"));
}

TEST_F(Inputs, FilmGrainCanBeLeftOut) {
    const std::string grainy =
        derive("grainy.mkv", {"-frames:v", "8", "-vf", "scale=320:240,noise=alls=25:allf=t", "-c:v",
                              "libsvtav1", "-preset", "10", "-svtav1-params", "film-grain=30"});
    run_checked(ffmpeg(
        {"-export_side_data", "film_grain", "-i", grainy, "-c:v", "ffv1", folder / "smooth.mkv"}));
    EXPECT_THAT(scores({folder / "smooth.mkv", grainy, "--no-film-grain"}), is_perfect(8));
    EXPECT_THAT(scores({folder / "smooth.mkv", grainy}), testing::Contains(testing::Lt(100)));
}

TEST_F(Inputs, RotationCroppingAndEditListsAreAsThroughTheFilter) {
    const std::string poor = derive("poor.mp4", {"-crf", "30", "-g", "25"});
    const std::string shown = folder / "shown.mkv";
    const std::string marked = folder / "marked.mp4";
    for (const Arguments& marks :
         std::vector<Arguments>{{"-display_rotation", "90"},
                                {"-display_rotation", "180"},
                                {"-display_rotation", "270", "-display_hflip"},
                                {"-display_rotation", "90", "-display_hflip"},
                                {"-display_hflip"},
                                {"-display_vflip"},
                                {"-ss", "1.5"}}) {
        run_checked(ffmpeg(join({marks, {"-i", poor, "-c", "copy", marked}})));
        run_checked(ffmpeg({"-i", marked, "-c:v", "libx264", "-preset", "ultrafast", "-qp", "0",
                            "-g", "25", shown}));
        const size_t frames = filter_scores(marked, shown).size();
        EXPECT_THAT(scores({shown, marked, "-j", "2"}), is_perfect(frames)) << marks.back();
    }
    const std::string cropped =
        derive("cropped.mkv", {"-c", "copy", "-bsf:v", "h264_metadata=crop_left=6:crop_top=2"});
    EXPECT_THAT(scores({lossless("inner.mkv", {"-vf", "crop=90:62:6:2"}), cropped}),
                is_perfect(length));
}

TEST_F(Inputs, CutOffFileKeepsItsRowsAndFails) {
    for (const auto& [name, options] : std::vector<std::pair<std::string, Arguments>>{
             {"half.mp4", {"-c", "copy", "-movflags", "+faststart"}},
             {"half.mkv", {"-c", "copy"}},
             {"half.ts", {"-c", "copy"}},
             {"half.y4m", {}}}) {
        const std::string whole = read_file(derive(name, options));
        write_file(folder / name, whole.substr(0, whole.size() / 2 + 100));
        expect_incomplete({reference, folder / name}, name);
    }
    expect_incomplete({folder / "half.mp4", reference}, "half.mp4");
}

TEST_F(Inputs, DecoderErrorInEitherInputFails) {
    std::string bytes = read_file(derive("damaged.mp4", {"-crf", "10", "-g", "25"}));
    std::fill_n(bytes.begin() + std::ssize(bytes) / 2, 3000, '\xff');
    write_file(folder / "damaged.mp4", bytes);
    expect_incomplete({reference, folder / "damaged.mp4"}, "damaged.mp4");
    expect_incomplete({folder / "damaged.mp4", reference}, "damaged.mp4");
    const Outcome ignoring = run(join(
        {{"env", "--ignore-signal=CHLD"}, ssimulacra2_vk({reference, folder / "damaged.mp4"})}));
    EXPECT_EQ(ignoring.status, 1) << ignoring;
}

TEST_F(Inputs, BitrateFollowsTheClockThatPairsTheFrames) {
    const auto bitrates = [&](const Arguments& arguments) {
        EXPECT_THAT(scores(arguments), SizeIs(length));
        std::vector<double> rates;
        for (const Json files = read_record(log).settings.at("files");
             const Json& file : files.at("distorted")) {
            rates.push_back(file.at("video_bytes").get<double>() /
                            file.at("duration").get<double>());
        }
        return rates;
    };
    const std::string whole = derive("whole.ts", {"-crf", "20", "-g", "25"});
    run_checked(ffmpeg({"-i", whole, "-c", "copy", "-f", "segment", "-segment_frames", "50",
                        "-reset_timestamps", "1", folder / "%d.ts"}));
    write_file(folder / "joined.ts", read_file(folder / "0.ts") + read_file(folder / "1.ts"));
    std::vector<double> rates = bitrates({reference, whole, folder / "joined.ts", "-j", "2"});
    EXPECT_NEAR(rates[1] / rates[0], 1, 1e-4);

    const std::string av1 = derive("av1.ivf", {"-c:v", "libsvtav1", "-preset", "11"});
    run_checked(ffmpeg({"-i", av1, "-c", "copy", folder / "av1.obu"}));
    rates = bitrates({reference, av1, folder / "av1.obu", "--sync", "index"});
    EXPECT_EQ(rates[0], rates[1]);
}

TEST_F(Inputs, EncodesOfUnequalLengthAreRankedOnTheFramesThatAllHave) {
    const std::string worsening = lossless("worsening.mp4", {"-vf", "gblur=enable='gte(n,60)'"});
    const Outcome outcome =
        attempt({reference, worsening, lossless("short.mp4", {"-frames:v", "60"})});
    EXPECT_THAT(outcome.out, ContainsRegex("worsening.mp4 +[0-9.]+ +60 +100.000")) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("reference frames 0 to 59, which all have"));
    EXPECT_THAT(read_scores(log), SizeIs(length));
}

TEST_F(Inputs, FilesOfOneSizeAreToldApartByTheirContent) {
    const std::string one = derive("one.y4m", {});
    const std::string other = derive("other.y4m", {"-vf", "drawbox=enable='eq(n,70)'"});
    ASSERT_EQ(std::filesystem::file_size(one), std::filesystem::file_size(other));
    score_on_cpu({reference, one, "--shard", "1/2", "--log", folder / "1.json"});
    score_on_cpu({reference, other, "--shard", "2/2", "--log", folder / "2.json"});
    EXPECT_THAT(run(ssimulacra2_vk({"merge", folder / "1.json", folder / "2.json"})).err,
                HasSubstr("distorted/0/hash"));
    score_on_cpu({one, reference, "--log", folder / "1.json"});
    score_on_cpu({other, reference, "--log", folder / "2.json"});
    EXPECT_THAT(run(ssimulacra2_vk({"report", folder / "1.json", folder / "2.json"})).err,
                HasSubstr("different files"));
}

TEST_F(Inputs, LivePipeIsScoredWhileItIsOpenAndCanBeInterrupted) {
    const std::string start = read_file(derive("start.y4m", {"-frames:v", "40"}));
    Process command(ssimulacra2_vk({reference, "-", "--backend", "cpu", "--stats-file", "-"}));
    command.send(start);
    ASSERT_TRUE(command.wait_for_text("n:30 "));
    command.signal(SIGINT);
    EXPECT_EQ(command.wait().signal, SIGINT);
}

TEST_F(Inputs, ReportThatDoesNotFitLeavesTheOldOne) {
    write_file(folder / "report.html", "the old report");
    const Outcome outcome =
        run(join({{"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=20000"},
                  ssimulacra2_vk({reference, reference, "--report", folder / "report.html"})}));
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_EQ(read_file(folder / "report.html"), "the old report");
}

} // namespace
} // namespace s2vk::test
