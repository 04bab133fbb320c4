#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

constexpr int length = 36;

/// From this frame on, a clip is made by this filter.
using Part = std::pair<int, std::string>;

class MidStream : public OnEachBackend {
protected:
    /// A lossless raw H.264 stream, which may change at any key frame.
    Arguments changing_clip(const std::string& name, const std::vector<Part>& parts) {
        std::string stream;
        for (size_t i = 0; i < parts.size(); ++i) {
            const int end = i + 1 < parts.size() ? parts[i + 1].first : length;
            const std::string graph = std::format("{},trim=start_frame={},{}", pattern(end),
                                                  parts[i].first, parts[i].second);
            encode("part.h264", source(graph), lossless());
            stream += read_file(folder_ / "part.h264");
        }
        write_file(folder_ / name, stream);
        return file(folder_ / name);
    }

    /// Scores a clip whose Nth frame belongs with the Nth, and checks that nothing is lost.
    Scoring score_whole(const std::vector<Arguments>& inputs, Recipe recipe = {}) {
        const std::string printed = folder_ / "metadata.json";
        recipe.after = ",metadata=mode=print:format=json:file=" + printed;
        recipe.output = counted_output();
        Scoring scoring = score(inputs, recipe);
        EXPECT_EQ(scoring.frames(), sequence(0, length));
        EXPECT_EQ(scoring.reference_frames(), sequence(0, length));
        EXPECT_EQ(scoring.summaries(), 1);
        EXPECT_EQ(scoring.output_frames(), length);

        std::vector<int> printed_frames;
        std::vector<double> printed_scores;
        for (const nlohmann::json& row : nlohmann::json::parse(read_file(printed))) {
            printed_frames.push_back(row.at("frame"));
            printed_scores.push_back(
                std::stod(row.at("metadata").at("lavfi.ssimulacra2.score").get<std::string>()));
        }
        EXPECT_EQ(printed_frames, sequence(0, length));
        EXPECT_EQ(printed_scores, scoring.scores());
        return scoring;
    }
};
INSTANTIATE_ON_EACH_BACKEND(MidStream);

TEST_P(MidStream, BothInputsChangeSize) {
    const Arguments clip =
        changing_clip("a.h264", {{0, "null"}, {12, "scale=64:36"}, {24, "null"}});
    const Scoring scoring = score_whole({clip, clip});
    EXPECT_TRUE(is_perfect(scoring, length));
    EXPECT_THAT(scoring.outcome.err, HasSubstr("Reconfiguring filter graph"));
}

TEST_P(MidStream, BothInputsChangeShape) {
    const Arguments clip = changing_clip("a.h264", {{0, "null"}, {2, "crop=54:54"}});
    EXPECT_TRUE(is_perfect(score_whole({clip, clip}), length));
}

TEST_P(MidStream, InputsChangeDepthAtDifferentFrames) {
    const std::string deeper = "format=yuv420p10";
    const Arguments early = changing_clip("early.h264", {{0, "null"}, {10, deeper}});
    const Arguments late = changing_clip("late.h264", {{0, "null"}, {13, deeper}, {30, "null"}});
    EXPECT_TRUE(is_perfect(score_whole({early, late}), length));
    EXPECT_TRUE(is_perfect(score_whole({late, early}), length));
}

TEST_P(MidStream, DistortedInputShrinks) {
    const Arguments distorted = changing_clip("a.h264", {{0, "null"}, {18, "scale=64:36"}});
    const std::vector<double> scores = score_whole({distorted, source(pattern(length))}).scores();
    EXPECT_EQ(scores.at(17), 100);
    EXPECT_LT(scores.at(18), 90);
}

TEST_P(MidStream, TagsChange) {
    // ffmpeg rebuilds its graph for a new matrix, but not for a new curve.
    const Arguments distorted =
        changing_clip("a.h264", {{0, "setparams=colorspace=bt709"},
                                 {12, "setparams=colorspace=bt470bg"},
                                 {24, "setparams=colorspace=bt470bg:color_trc=linear"}});
    const Arguments reference =
        source(pattern(length) + ",setparams=colorspace=bt709:color_trc=bt709");
    const Scoring scoring = score_whole({distorted, reference});
    const std::vector<double> scores = scoring.scores();
    EXPECT_EQ(scores.at(11), 100);
    EXPECT_LT(scores.at(12), 95);
    EXPECT_EQ(scoring.log.at("changes").size(), 2);
}

TEST_P(MidStream, SplitStreamChanges) {
    const Arguments clip = changing_clip("a.h264", {{0, "null"}, {12, "scale=64:36"}});
    EXPECT_TRUE(is_perfect(score_whole({clip}, {.before = "split[a][b];[a][b]"}), length));
}

TEST_P(MidStream, ClocksThatTheRebuildResets) {
    const Arguments distorted = changing_clip("a.h264", {{0, "null"}, {9, "format=yuv420p10"}});
    const std::string reset = "[0]setpts=PTS-STARTPTS[a];[1]setpts=PTS-STARTPTS[b];[a][b]";
    EXPECT_TRUE(is_perfect(score({distorted, source(pattern(length))}, {.before = reset}), length));
}

TEST_P(MidStream, WithoutARebuild) {
    const Arguments clip = join(
        {{"-reinit_filter", "0"}, changing_clip("a.h264", {{0, "null"}, {12, "scale=64:36"}})});
    EXPECT_TRUE(is_perfect(score({clip, clip}), length));
}

TEST_P(MidStream, UploadedFramesOutliveTheirGraph) {
    const Arguments reference = changing_clip("a.h264", {{0, "null"}, {12, "format=yuv420p10"}});
    const Scoring scoring =
        score({source(pattern(length)), reference}, {.before = "[0]hwupload[a];[a][1]",
                                                     .after = ",hwdownload,format=yuv420p",
                                                     .global = {"-init_hw_device", "vulkan"},
                                                     .output = counted_output()});
    EXPECT_TRUE(is_perfect(scoring, length));
    EXPECT_EQ(scoring.outcome.out,
              run_checked(ffmpeg(join({source(pattern(length)), counted_output()}))).out);
}

TEST_P(MidStream, FramesThatAreReadAheadKeepTheirPartners) {
    const std::string deeper = "format=yuv420p10";
    const Arguments early = changing_clip("early.h264", {{0, "null"}, {10, deeper}, {20, "null"}});
    const Arguments late = changing_clip("late.h264", {{0, "null"}, {13, deeper}, {30, "null"}});
    const Scoring scoring =
        score({early, late, source(pattern(length))},
              {.options = "inputs=2",
               .before = "[0]hwupload[a];[1]hwupload[b];[2]hwupload[c];[a][b][c]",
               .global = {"-init_hw_device", "vulkan"}});
    EXPECT_TRUE(is_perfect(scoring, length, 0));
    EXPECT_TRUE(is_perfect(scoring, length, 1));
    EXPECT_EQ(scoring.log.at("frames").size(), length);
}

TEST_P(MidStream, HeatMapKeepsEveryFrame) {
    const Arguments reference = changing_clip("a.h264", {{0, "null"}, {12, "scale=64:36"}});
    const Scoring scoring = score({source(pattern(length)), reference},
                                  {.options = "map=1",
                                   .after = "[video][map];[video]nullsink;[map]null",
                                   .output = counted_output()});
    EXPECT_EQ(scoring.output_frames(), length);
}

} // namespace
} // namespace s2vk::test
