// The Windows package under Wine. $S2VK_WINDOWS_PACKAGE is where .ci/windows has unpacked it.

#include <bit>
#include <cmath>
#include <csignal>
#include <format>
#include <numeric>
#include <regex>
#include <thread>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/web_server.hpp"
#include "ffmpeg_support/programs.hpp"

namespace s2vk::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;
using testing::Not;
using testing::Pointwise;
using testing::SizeIs;

constexpr double tolerance = 1e-5;
constexpr int length = 60;

fs::path package() {
    const char* folder = std::getenv("S2VK_WINDOWS_PACKAGE");
    return folder != nullptr ? folder : throw std::runtime_error("run .ci/run windows");
}

Arguments wine(const std::string& program, const Arguments& arguments) {
    return join({{"wine", package() / "bin" / (program + ".exe")}, arguments});
}

std::string windows_path(const fs::path& path) {
    std::string text = "Z:" + path.string();
    std::ranges::replace(text, '/', '\\');
    return text;
}

class Windows : public testing::Test {
protected:
    void SetUp() override { fs::create_directory(folder); }

    /// Throws unless it succeeds.
    Outcome in_folder(const Arguments& command) const { return run_checked(command, here); }

    void make_pictures() const {
        ASSERT_EQ(why_no_outside_tools(), "");
        const fs::path flower = real_media() / "usr/share/libjxl-testdata/jxl/flower/flower.png";
        in_folder(ffmpeg(
            {"-i", flower, "-vf",
             "crop=333:251,sidedata=delete,setparams=color_trc=unknown:color_primaries=unknown",
             "изображение.png"}));
        in_folder(ffmpeg(
            {"-i", "изображение.png", "-vf", "gblur,noise=alls=9,format=rgb24", "歪み.png"}));
    }

    [[nodiscard]] double libjxl(const std::string& distorted) const {
        return libjxl_score(folder / "изображение.png", folder / distorted);
    }

    void make_videos(const std::string& size = "160x90") const {
        in_folder(ffmpeg({"-f", "lavfi", "-i",
                          "testsrc2=s=" + size + ",trim=end_frame=" + std::to_string(length), "-g",
                          "10", "-qp", "0", "源.mkv", "-g", "10", "-crf", "35", "é.mkv"}));
    }

    [[nodiscard]] std::vector<double> scores(const Arguments& arguments) const {
        fs::remove(log);
        in_folder(wine("ssimulacra2-vk", join({arguments, {"--log", windows_path(log)}})));
        return read_scores(log);
    }

    [[nodiscard]] auto scores_as_on_linux(const Arguments& arguments) const {
        in_folder(ssimulacra2_vk(join({arguments, {"--backend", "cpu", "--log", "linux.json"}})));
        return Pointwise(DoubleNear(tolerance), read_scores(folder / "linux.json"));
    }

    TempFolder top;
    fs::path folder = top / "vidéos 映像 🎞";
    fs::path log = folder / "журнал.json";
    RunOptions here{.directory = folder};
};

TEST_F(Windows, FfmpegAndTheCommandGiveLibjxlsScoreOnEveryBackEnd) {
    make_pictures();
    const auto is_libjxls = ElementsAre(DoubleNear(libjxl("歪み.png"), tolerance));
    const std::string reference = windows_path(folder / "изображение.png");
    for (const auto& [backend, xyb] : {std::pair<std::string, std::string>{"cpu", "cpu"},
                                       {"vulkan", "cpu"},
                                       {"vulkan", "gpu"}}) {
        SCOPED_TRACE(testing::Message() << backend << ", xyb=" << xyb);
        EXPECT_THAT(scores({reference, "歪み.png", "--backend", backend, "--xyb", xyb}),
                    is_libjxls);
        fs::remove(log);
        in_folder(wine(
            "ffmpeg",
            {"-i", "歪み.png", "-i", reference, "-lavfi",
             std::format("ssimulacra2_vk=log_path=журнал.json:backend={}:xyb={}", backend, xyb),
             "-f", "null", "-"}));
        EXPECT_THAT(read_scores(log), is_libjxls);
        EXPECT_EQ(read_file(log).find("llvmpipe") != std::string::npos, backend == "vulkan");
    }
}

TEST_F(Windows, EveryStillFormatScoresAsItsOwnDecoderShowsIt) {
    make_pictures();
    const std::string original = "изображение.png";
    in_folder(ffmpeg({"-i", original, "a.ppm"}));
    in_folder(outside_tool("cjpeg", {"-outfile", "a.jpg", "a.ppm"}));
    EXPECT_THAT(scores({original, "a.jpg"}), ElementsAre(DoubleNear(libjxl("a.jpg"), tolerance)));
    for (const auto& [name, encoding, decoding] :
         std::vector<std::tuple<std::string, Arguments, Arguments>>{
             {"a.webp", outside_tool("cwebp", {original, "-o", "a.webp"}),
              outside_tool("dwebp", {"a.webp", "-o", "shown.png"})},
             {"a.jxl", outside_tool("cjxl", {"-d", "2", original, "a.jxl"}),
              outside_tool("djxl", {"a.jxl", "shown.png"})},
             {"a.avif", outside_tool("avifenc", {"-s", "9", original, "a.avif"}),
              outside_tool("avifdec", {"a.avif", "shown.png"})},
             {"a.heic", outside_tool("heif-enc", {original, "-o", "a.heic"}),
              outside_tool("heif-dec", {"a.heic", "shown.png"})}}) {
        in_folder(encoding);
        in_folder(decoding);
        EXPECT_THAT(scores({original, name}), ElementsAre(DoubleNear(libjxl("shown.png"), 0.1)))
            << name;
    }
}

TEST_F(Windows, VideoScoresAsOnLinuxInOnePassAndInSegments) {
    make_videos();
    for (const std::string mode : {"reference", "fast"}) {
        const Arguments pair{"源.mkv", "é.mkv", "--mode", mode};
        const auto as_on_linux = scores_as_on_linux(pair);
        EXPECT_THAT(scores(join({pair, {"--backend", "cpu", "-j", "1"}})), as_on_linux);
        EXPECT_THAT(scores(join({pair, {"--backend", "cpu", "-j", "3"}})), as_on_linux);
    }
}

TEST_F(Windows, EachEncodersOutputIsScoredAndReported) {
    make_videos();
    for (const std::string encoder : {"libx264", "libx265", "libsvtav1", "libvpx-vp9"}) {
        in_folder(wine("ffmpeg", {"-i", "源.mkv", "-f", "lavfi", "-i", "sine=d=1", "-vf", "zscale",
                                  "-c:v", encoder, "-c:a", "libopus", encoder + ".mkv"}));
        const Arguments pair{"源.mkv", encoder + ".mkv"};
        EXPECT_THAT(scores(join({pair, {"--backend", "cpu"}})),
                    AllOf(scores_as_on_linux(pair), Each(Gt(0))));
    }
    in_folder(wine("ssimulacra2-vk", {"源.mkv", "libx264.mkv", "libx265.mkv", "--backend", "cpu",
                                      "--report", "報告.html"}));
    EXPECT_THAT(read_file(folder / "報告.html"),
                AllOf(HasSubstr("libx265.mkv"), HasSubstr("源.mkv")));
}

TEST_F(Windows, SweepAndTargetRunThePackagedFfmpeg) {
    make_videos();
    in_folder(wine("ssimulacra2-vk", {"sweep", "源.mkv", "--dir", "研究", "--backend", "cpu",
                                      "--encoder", "x264=-c:v libx264 -crf {20,30}"}));
    EXPECT_EQ(nlohmann::json::parse(read_file(folder / "研究/summary.json")).at("encodes").size(),
              2U);
    in_folder(wine("ssimulacra2-vk", {"target", "源.mkv", "目標.mkv", "--score", "70", "--backend",
                                      "cpu", "--encoder", "x264=-c:v libx264 -crf {10..45..5}"}));
    const std::vector<double> delivered = scores({"源.mkv", "目標.mkv", "--backend", "cpu"});
    EXPECT_THAT(std::reduce(delivered.begin(), delivered.end()) / length, AllOf(Gt(70), Lt(85)));
}

TEST_F(Windows, PathsMayPassTheOldLimit) {
    make_videos();
    const fs::path deep = folder / std::string(150, 'a') / std::string(150, 'b');
    fs::create_directories(deep);
    fs::copy(folder / "é.mkv", deep);
    log = deep / "журнал.json";
    EXPECT_THAT(scores({"源.mkv", windows_path(deep / "é.mkv"), "--backend", "cpu"}),
                scores_as_on_linux({"源.mkv", "é.mkv"}));
}

TEST_F(Windows, PipesAreBinary) {
    make_videos();
    const std::string raw = in_folder(ffmpeg({"-i", "é.mkv", "-f", "yuv4mpegpipe", "-"})).out;
    ASSERT_THAT(raw, HasSubstr("\x1a")); // which ends a text file
    Process command(wine("ssimulacra2-vk", {"源.mkv", "-", "--backend", "cpu", "--log", "-"}),
                    here);
    command.send(raw);
    const Outcome outcome = command.wait();
    ASSERT_TRUE(outcome.ok()) << outcome;
    EXPECT_THAT(outcome.out, Not(HasSubstr("\r")));
    write_file(log, outcome.out);
    EXPECT_THAT(read_scores(log), scores_as_on_linux({"源.mkv", "é.mkv"}));
}

// Wine turns SIGINT into Ctrl-C. The pipe stays open and silent.
TEST_F(Windows, CtrlCKeepsTheLog) {
    make_videos();
    Process command(wine("ssimulacra2-vk", {"源.mkv", "-", "--backend", "cpu", "--log",
                                            "журнал.json", "--stats-file", "-"}),
                    here);
    command.send(
        in_folder(ffmpeg({"-i", "é.mkv", "-frames:v", "50", "-f", "yuv4mpegpipe", "-"})).out);
    ASSERT_TRUE(command.wait_for_text("n:10 "));
    command.signal(SIGINT);
    ASSERT_TRUE(command.wait_for_text("interrupted"));
    EXPECT_EQ(command.wait().status, 0xC000013A & 0xFF);
    EXPECT_THAT(read_scores(log), SizeIs(AllOf(Gt(9), Lt(length))));
}

TEST_F(Windows, ConsoleShowsProgressAndNames) {
    make_videos("1280x720");
    const Outcome outcome = in_folder(
        {"script", "--quiet", "--return", "--command",
         R"(stty cols 200 rows 50; wine "$S2VK_WINDOWS_PACKAGE/bin/ssimulacra2-vk.exe" 源.mkv é.mkv --backend cpu)",
         "/dev/null"});
    const std::string shown =
        std::regex_replace(outcome.out, std::regex("\x1b\\[[?0-9;]*[a-zA-Z]"), "");
    EXPECT_THAT(shown, AllOf(ContainsRegex("#+\\.+\\]"), HasSubstr("é.mkv")));
}

TEST_F(Windows, FailuresNameTheirCause) {
    make_videos();
    const auto complaint = [&](const Arguments& arguments) {
        const Outcome outcome = run(wine("ssimulacra2-vk", join({{"源.mkv"}, arguments})), here);
        EXPECT_EQ(outcome.status, 1) << outcome;
        return outcome.err;
    };
    EXPECT_THAT(complaint({"無.mkv"}), HasSubstr("'無.mkv': No such file"));
    EXPECT_THAT(complaint({"é.mkv", "--log", "無/a.json"}), HasSubstr("a.json': No such file"));
    EXPECT_THAT(complaint({"é.mkv", "--backend", "vulkan", "--driver", "無.dll"}),
                HasSubstr("無.dll: Module not found"));
}

TEST_F(Windows, HttpsTakesOnlyWhatTheSystemTrusts) {
    make_videos();
    const WebServer stranger(folder, make_certificate(top / "stranger.pem", "IP:127.0.0.1"));
    const Outcome refusal =
        run(wine("ssimulacra2-vk", {"源.mkv", stranger.url("served.mkv")}), here);
    EXPECT_EQ(refusal.status, 1) << refusal;

    fs::copy(folder / "é.mkv", folder / "served.mkv");
    const std::string certificate = make_certificate(top / "trusted.pem", "IP:127.0.0.1");
    in_folder({"openssl", "x509", "-in", certificate, "-outform", "DER", "-out", "trusted.der"});
    in_folder(wine("probe", {"trust", "trusted.der"}));
    const WebServer server(folder, certificate);
    EXPECT_THAT(scores({"源.mkv", server.url("served.mkv"), "--backend", "cpu"}),
                scores_as_on_linux({"源.mkv", "é.mkv"}));
}

TEST_F(Windows, ProgramBuiltOnThePackagedLibraryScoresAsTheCommandDoes) {
    make_videos();
    in_folder(ffmpeg({"-i", "源.mkv", "-i", "é.mkv", "-map", "0", "reference.yuv", "-map", "1",
                      "distorted.yuv"}));
    const std::string printed =
        in_folder(wine("host_frames", {"160", "90", "reference.yuv", "distorted.yuv"})).out;
    const std::string first_line = printed.substr(0, printed.find('\n'));
    EXPECT_NEAR(std::stod(first_line.substr(first_line.rfind(' '))),
                scores({"reference.yuv", "distorted.yuv", "--input-option", "video_size=160x90",
                        "--ref-input-option", "video_size=160x90"})
                    .at(0),
                tolerance);
}

TEST_F(Windows, WheelsPluginLoadsByItself) {
    const fs::path plugin = package() / "wheel/vapoursynth/plugins/ssimulacra2_vk.dll";
    EXPECT_EQ(in_folder(wine("probe", {"plugin", windows_path(plugin)})).out,
              "ssimulacra2_vk.SSIMULACRA2");
}

// An fmaf that rounds twice, as some of MinGW's do, gets this one wrong.
TEST_F(Windows, FusedMultiplyAddRoundsOnce) {
    EXPECT_EQ(
        std::stoul(
            in_folder(wine("probe", {"fuse", "0x1.fffffep23", "0x1.000004p28", "0x1.fep5"})).out),
        std::bit_cast<uint32_t>(std::fma(0x1.fffffep23F, 0x1.000004p28F, 0x1.fep5F)));
}

class Children : public Windows {
protected:
    static Arguments parent_of(const Arguments& child) {
        return wine("probe", join({{"run", "stop"}, child}));
    }

    [[nodiscard]] bool child_is_alive() const {
        const uintmax_t before = fs::file_size(folder / "alive");
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        return fs::file_size(folder / "alive") != before;
    }

    void wait_for_child() const {
        for (int tenth = 0; tenth < 600 && !fs::exists(folder / "alive"); ++tenth) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
    }

    std::string probe = windows_path(package() / "bin/probe.exe");
};

TEST_F(Children, GetTheirArgumentsUnchanged) {
    const Arguments words{"",           "two words", R"(a"b)",         R"(a\"b)",
                          R"(C:\a b\)", R"(\\)",     "%PATH% & | ^ >", "映像 🎞"};
    std::string echoed;
    for (const std::string& word : words) {
        echoed += "<" + word + ">\n";
    }
    const Outcome outcome = in_folder(parent_of(join({{probe, "echo"}, words})));
    EXPECT_EQ(outcome.out, echoed);
    EXPECT_THAT(outcome.err, HasSubstr("succeeded"));
}

TEST_F(Children, AreFoundBesideTheProgramOrOnThePathAndReportFailure) {
    EXPECT_THAT(in_folder(wine("probe", {"sibling", "ffmpeg"})).out, EndsWith("\\bin\\ffmpeg.exe"));
    EXPECT_EQ(in_folder(wine("probe", {"sibling", "absent"})).out, "absent");
    EXPECT_THAT(run(parent_of({"absent"}), here).err,
                HasSubstr("cannot run absent: File not found"));
    here.environment["WINEPATH"] = windows_path(package() / "bin");
    const Outcome outcome = in_folder(parent_of({"ffmpeg", "-i", "無.mkv"}));
    EXPECT_THAT(outcome.out, HasSubstr("無.mkv"));
    EXPECT_THAT(outcome.err, HasSubstr("failed"));
}

TEST_F(Children, AreKilledOnRequestAndWithTheirParent) {
    for (const bool parent_dies : {false, true}) {
        Process parent(parent_of({probe, "linger", "alive"}), here);
        wait_for_child();
        EXPECT_TRUE(child_is_alive());
        if (parent_dies) {
            kill(parent.id(), SIGKILL);
            std::this_thread::sleep_for(std::chrono::seconds(2));
        } else {
            write_file(folder / "stop", "");
            EXPECT_TRUE(parent.wait_for_text("failed"));
        }
        EXPECT_FALSE(child_is_alive());
        fs::remove(folder / "stop");
        fs::remove(folder / "alive");
    }
}

} // namespace
} // namespace s2vk::test
