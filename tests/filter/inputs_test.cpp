#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

class SeveralInputs : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(SeveralInputs);

TEST_P(SeveralInputs, ScoreAsSeparateRunsWhateverTheirRateSizeAndLength) {
    const Arguments reference = source(pattern(24));
    const std::vector distorted = {
        source(noisy_pattern(16) + ",framestep=2"),
        source(noisy_pattern(24, 20)),
        source(noisy_pattern(30) + ",scale=64:36,format=yuv444p10"),
        source(noisy_pattern(24, 5) + ",trim=start_frame=1"),
    };
    std::vector inputs = distorted;
    inputs.push_back(reference);
    const Scoring together = score(inputs, {.options = "inputs=4", .output = counted_output()});
    EXPECT_EQ(together.summaries(), 4);
    EXPECT_EQ(together.output_frames(), 8);
    EXPECT_EQ(together.log.at("frames").size(), 24);

    for (int input = 0; input < 4; ++input) {
        const Scoring alone = score({distorted[input], reference});
        EXPECT_EQ(together.scores(input), alone.scores());
        EXPECT_EQ(together.frames(input), alone.frames());
        EXPECT_EQ(together.reference_frames(input), alone.reference_frames());
        EXPECT_EQ(together.log.at(input ? std::format("unpaired_{}", input) : "unpaired"),
                  alone.log.at("unpaired"));
    }
}

TEST_F(FilterTest, FurtherInputsAddNumberedMetadata) {
    const Scoring scoring =
        score({source(pattern(1)), source(noisy_pattern(1)), source(pattern(1))},
              {.options = "inputs=2", .after = ",metadata=mode=print:file=-"});
    EXPECT_THAT(scoring.outcome.out, HasSubstr("lavfi.ssimulacra2.score=100.000000\n"));
    EXPECT_THAT(scoring.outcome.out, HasSubstr(std::format("lavfi.ssimulacra2.1.score={:.6f}\n",
                                                           scoring.scores(1).at(0))));
}

class HeatMap : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(HeatMap);

TEST_P(HeatMap, ShowsWhereThePointsAreLost) {
    const std::vector inputs = {source(pattern(4) + ",drawbox=4:4:16:16:gray:fill"),
                                source(pattern(4))};
    const Scoring scoring = score(
        inputs, {.options = "map=1:n_subsample=2",
                 .after = "[video][map]",
                 .output = {"-map", "[video]", "-f", "null", "-", "-map", "[map]", "-fps_mode",
                            "passthrough", "-pix_fmt", "gray", "-f", "rawvideo", "-"}});
    EXPECT_EQ(scoring.scores(), score(inputs, {.options = "n_subsample=2"}).scores());

    const std::string& maps = scoring.outcome.out;
    ASSERT_EQ(maps.size(), 2 * 96 * 54);
    const auto brightness = [&](int x, int y) { return static_cast<uint8_t>(maps[y * 96 + x]); };
    EXPECT_GT(brightness(12, 12), brightness(90, 50) + 50);
}

TEST_F(FilterTest, HeatMapCanBeStackedBesideTheVideo) {
    const Scoring scoring =
        score({source(noisy_pattern(20)), source(pattern(20))},
              {.options = "map=1", .after = ",hstack", .output = counted_output()});
    EXPECT_EQ(scoring.output_frames(), 20);
    EXPECT_THAT(scoring.outcome.out, HasSubstr("192x54"));
}

} // namespace
} // namespace s2vk::test
