#include <cmath>
#include <csignal>
#include <filesystem>
#include <locale>
#include <memory>
#include <sstream>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "ffmpeg_support/files.hpp"
#include "report/json.hpp"
#include "ssimulacra2_vk_log.h"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

S2vkLogRow row_of(int64_t frame, std::initializer_list<double> scores) {
    S2vkLogRow row{.time = static_cast<double>(frame) / 25, .pairs = {}};
    S2vkLogPair* pair = row.pairs;
    for (const double score : scores) {
        *pair++ = {{1, score, 0.5, 0.25, 0.125}, frame, frame + 1};
    }
    return row;
}

S2vkSetup setup_of(int width) {
    S2vkSetup setup{};
    setup.backend = S2VK_BACKEND_VULKAN;
    setup.xyb = S2VK_XYB_GPU;
    setup.device = "a \"quoted\" card";
    S2vkFormat& format = setup.inputs.reference;
    format.width = width;
    format.height = 48;
    format.log2_chroma_width = format.log2_chroma_height = 1;
    format.components[0].depth = 10;
    format.matrix = format.transfer = format.primaries = 1;
    format.range = S2VK_RANGE_LIMITED;
    format.siting = S2VK_SITING_LEFT;
    setup.inputs.distorted[0] = format;
    setup.inputs.distorted_count = 1;
    return setup;
}

class LogTest : public testing::Test {
protected:
    S2vkStatus open(const std::vector<std::string>& paths, int inputs = 1) {
        std::vector<S2vkLogSink> sinks{{nullptr, S2VK_LOG_AUTO}};
        for (const std::string& path : paths) {
            sinks.push_back({path.c_str(), path == stats ? S2VK_LOG_STATS : S2VK_LOG_AUTO});
        }
        S2vkLogSettings settings{};
        settings.sinks = sinks.data();
        settings.sink_count = static_cast<int>(sinks.size());
        settings.distorted_count = inputs;
        S2vkLog* opened = nullptr;
        const S2vkStatus status = s2vk_log_open(&settings, &opened);
        log.reset(opened);
        return status;
    }

    S2vkStatus add(const S2vkLogRow& row) { return s2vk_log_row(log.get(), &row); }
    S2vkStatus describe(const S2vkSetup& setup) { return s2vk_log_describe(log.get(), &setup); }
    S2vkStatus finish(const S2vkLogTotals& totals = {}) {
        return s2vk_log_finish(log.get(), &totals);
    }
    [[nodiscard]] std::string error() const { return s2vk_log_error(log.get()); }
    [[nodiscard]] Json parsed() const { return Json::parse(read_file(json)); }

    TempFolder folder;
    std::string json = folder / "a: 'b' 分数.json";
    std::string jsonl = folder / "log.jsonl";
    std::string csv = folder / "log.CSV";
    std::string stats = folder / "stats";
    std::unique_ptr<S2vkLog, decltype(&s2vk_log_close)> log{nullptr, s2vk_log_close};
};

TEST_F(LogTest, JsonHasSettingsRowsAndPooledFigures) {
    ASSERT_EQ(open({json}), S2VK_OK);
    describe(setup_of(64));
    add(row_of(0, {80.0000004}));
    add(row_of(1, {-20}));
    ASSERT_EQ(finish({.inputs = {{1, 2, 3}}, .fps = 50, .cut_short = 0}), S2VK_OK);

    const Json written = parsed();
    EXPECT_EQ(written["log_format"], 1);
    EXPECT_EQ(written["settings"]["device"], "a \"quoted\" card");
    EXPECT_EQ(written["settings"]["mode"], "reference");
    EXPECT_EQ(written["settings"]["distorted"][0], Json::parse(R"({"width": 64, "height": 48,
        "model": "yuv", "depth": 10, "alpha": false, "subsampling": "4:2:0", "siting": "left",
        "matrix": "bt709", "range": "tv", "transfer": "bt709", "primaries": "bt709"})"));
    EXPECT_EQ(written["frames"][1], Json::parse(R"({"frameNum": 1, "pts_time": 0.04,
        "refFrameNum": 2, "metrics": {"ssimulacra2": -20, "structure": 0.5, "artifact": 0.25,
        "detail_loss": 0.125}})"));
    EXPECT_EQ(written["pooled_metrics"]["ssimulacra2"]["mean"], 30);
    EXPECT_TRUE(written["pooled_metrics"]["ssimulacra2"]["harmonic_mean"].is_null());
    EXPECT_EQ(written["unpaired"], (Json{{"distorted", 1}, {"reference", 2}}));
    EXPECT_EQ(written["moved"], 3);
    EXPECT_EQ(written["complete"], true);
    EXPECT_EQ(s2vk_log_statistic(log.get(), 0, "MAX"), 80);
}

TEST_F(LogTest, LineFormatsLeaveOutAnAbsentInputInAnyLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global({std::locale(), new DecimalComma});
    ASSERT_EQ(open({jsonl, csv, stats}, 2), S2VK_OK);
    add(row_of(0, {81.5, 70}));
    S2vkLogRow untimed = row_of(1, {60});
    untimed.time = NAN;
    add(untimed);
    finish();
    std::locale::global(before);

    EXPECT_EQ(read_file(csv),
              "frameNum,pts_time,refFrameNum,ssimulacra2,structure,artifact,detail_loss,"
              "frameNum_1,refFrameNum_1,ssimulacra2_1,structure_1,artifact_1,detail_loss_1\n"
              "0,0.000000,1,81.500000,0.500000,0.250000,0.125000,"
              "0,1,70.000000,0.500000,0.250000,0.125000\n"
              "1,,2,60.000000,0.500000,0.250000,0.125000,,,,,,\n");
    EXPECT_EQ(read_file(stats),
              "n:1 ssimulacra2:81.500000 ssimulacra2_1:70.000000\nn:2 ssimulacra2:60.000000\n");
    std::vector<Json> lines;
    std::istringstream text(read_file(jsonl));
    for (std::string line; std::getline(text, line);) {
        lines.push_back(Json::parse(line));
    }
    ASSERT_EQ(lines.size(), 4);
    EXPECT_EQ(lines[1]["metrics"]["ssimulacra2_1"], 70);
    EXPECT_FALSE(lines[2]["metrics"].contains("ssimulacra2_1"));
    EXPECT_TRUE(lines[2]["pts_time"].is_null());
    EXPECT_EQ(lines[3]["pooled_metrics"]["ssimulacra2"]["mean"], 70.75);
    EXPECT_EQ(s2vk_log_count(log.get(), 1), 1);
}

TEST_F(LogTest, FilesAreWholeAfterEveryRow) {
    write_file(json, std::string(10000, 'x'));
    ASSERT_EQ(open({json, csv}), S2VK_OK);
    for (int frame = 0; frame < 3; ++frame) {
        add(row_of(frame, {50}));
        EXPECT_EQ(parsed()["frames"].size(), frame + 1);
        EXPECT_THAT(read_file(csv), EndsWith("0.125000\n"));
    }
    log.reset();
    EXPECT_EQ(parsed()["complete"], false);
    EXPECT_EQ(parsed()["pooled_metrics"]["ssimulacra2"]["mean"], 50);
}

TEST_F(LogTest, NothingChangesBeforeTheFirstRow) {
    write_file(json, "earlier");
    ASSERT_EQ(open({json, csv}), S2VK_OK);
    describe(setup_of(64));
    log.reset();
    EXPECT_EQ(read_file(json), "earlier");
    EXPECT_FALSE(std::filesystem::exists(csv));
}

TEST_F(LogTest, ReplacesTextButNoVideo) {
    using namespace std::string_literals;
    for (const std::string& video : {"\0\0\0 ftypisom"s, "YUV4MPEG2 W8 H8\nFRAME\nxxxx"s}) {
        write_file(json, video);
        EXPECT_EQ(open({json}), S2VK_ERROR_IO);
        EXPECT_THAT(error(), AllOf(HasSubstr(json), HasSubstr("not a text file")));
        log.reset();
        EXPECT_EQ(read_file(json), video);
    }
    write_file(json, "\xEF\xBB\xBF<VMAF>\r\n\t分数\r\n");
    ASSERT_EQ(open({json}), S2VK_OK);
    ASSERT_EQ(add(row_of(0, {80})), S2VK_OK);
    EXPECT_EQ(parsed().at("frames").size(), 1);
}

TEST_F(LogTest, NoRowsInventNoScore) {
    ASSERT_EQ(open({json}), S2VK_OK);
    ASSERT_EQ(finish(), S2VK_OK);
    EXPECT_EQ(parsed()["frames"], Json::array());
    EXPECT_TRUE(parsed()["pooled_metrics"]["ssimulacra2"]["mean"].is_null());
}

TEST_F(LogTest, ListsAChangeOfFormatOnce) {
    ASSERT_EQ(open({json}), S2VK_OK);
    int frame = 0;
    for (const int width : {64, 64, 96, 96}) {
        describe(setup_of(width));
        add(row_of(frame++, {50}));
    }
    finish();
    EXPECT_EQ(parsed()["settings"]["reference"]["width"], 64);
    ASSERT_EQ(parsed()["changes"].size(), 1);
    EXPECT_EQ(parsed()["changes"][0]["frameNum"], 2);
    EXPECT_EQ(parsed()["changes"][0]["reference"]["width"], 96);
}

TEST_F(LogTest, NamesAMissingFolder) {
    EXPECT_EQ(open({folder / "missing/log.json"}), S2VK_ERROR_IO);
    EXPECT_THAT(error(), AllOf(HasSubstr("missing/log.json"), HasSubstr("No such file")));
    EXPECT_EQ(add(row_of(0, {50})), S2VK_ERROR_INVALID);
}

TEST_F(LogTest, NamesAFullDisk) {
    ASSERT_EQ(open({"/dev/full"}), S2VK_OK);
    EXPECT_EQ(add(row_of(0, {50})), S2VK_ERROR_IO);
    EXPECT_THAT(error(), AllOf(HasSubstr("/dev/full"), HasSubstr("No space")));
}

TEST_F(LogTest, KeepsItsRowsWhenSpaceRunsOutMidRow) {
    ASSERT_EQ(open({json}), S2VK_OK);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    int rows = 0;
    while (rows < 100 && add(row_of(rows, {50})) == S2VK_OK) {
        ++rows;
    }
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    log.reset();
    EXPECT_THAT(rows, AllOf(testing::Gt(0), testing::Lt(100)));
    EXPECT_EQ(parsed()["frames"].size(), rows);
}

TEST_F(LogTest, RefusesAScoreThatIsNotFinite) {
    ASSERT_EQ(open({json}), S2VK_OK);
    add(row_of(6, {50}));
    EXPECT_EQ(add(row_of(7, {NAN})), S2VK_ERROR_INVALID);
    EXPECT_THAT(error(), HasSubstr("frame 7"));
    EXPECT_EQ(parsed()["frames"].size(), 1);
}

TEST_F(LogTest, KeepsTheWorstFramesWithTheirTimes) {
    ASSERT_EQ(open({}), S2VK_OK);
    int frame = 0;
    for (const double score : {50, 10, 70, 30, 10, 90, 20, 40}) {
        add(row_of(frame++, {score}));
    }
    std::array<S2vkWorstFrame, S2VK_WORST_FRAMES> worst{};
    ASSERT_EQ(s2vk_log_worst(log.get(), 0, worst.data()), 5);
    const auto at = [](int number) { return testing::Field(&S2vkWorstFrame::frame, number); };
    EXPECT_THAT(worst, testing::ElementsAre(at(1), at(4), at(6), at(3), at(7)));
    EXPECT_EQ(worst[1].time, 0.16);
}

} // namespace
} // namespace s2vk::test
