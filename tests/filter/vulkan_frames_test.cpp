#include <format>

#include "filter/fixture.hpp"

namespace s2vk::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

/// Runs on FFmpeg's device, under the validation layers with their synchronisation checks.
class VulkanFrames : public FilterTest {
protected:
    [[nodiscard]] std::string backend() const override { return "auto"; }

    Scoring attempt_on_device(const std::vector<Arguments>& inputs, Recipe recipe,
                              const std::string& device_options = "") {
        recipe.global =
            join({{"-init_hw_device", "vulkan=vk:0" + device_options, "-filter_hw_device", "vk"},
                  recipe.global});
        recipe.run.environment = {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"},
                                  {"VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"},
                                  {"VK_LOADER_DEBUG", "layer"}};
        Scoring scoring = attempt(inputs, recipe);
        EXPECT_THAT(scoring.outcome.err,
                    HasSubstr("Insert instance layer \"VK_LAYER_KHRONOS_validation"));
        // FFmpeg's FFV1 decoder breaks these rules by itself: it leaves a descriptor unset, and its
        // frames are not in the layout that they state.
        size_t excused = 0;
        if (scoring.outcome.command.find("-hwaccel") != std::string::npos) {
            for (const char* rule : {"08114", "09064", "09600"}) {
                excused += occurrences(scoring.outcome.out, std::format("-{} ]", rule));
            }
        }
        EXPECT_EQ(occurrences(scoring.outcome.out, "Validation Error"), excused) << scoring.outcome;
        return scoring;
    }

    /// Checks that the run on the device has the scores and pairs of `software`.
    Scoring expect_as(const Scoring& software, const std::vector<Arguments>& inputs,
                      const Recipe& recipe, const std::string& device_options = "") {
        Scoring scoring = attempt_on_device(inputs, recipe, device_options);
        EXPECT_TRUE(scoring.outcome.ok()) << scoring.outcome;
        EXPECT_THAT(scoring.scores(), Pointwise(DoubleNear(1e-5), software.scores()))
            << scoring.outcome;
        EXPECT_EQ(scoring.reference_frames(), software.reference_frames());
        return scoring;
    }

    Scoring score_in_software(const std::vector<Arguments>& inputs,
                              const std::string& before = "") {
        return score(inputs, {.options = "backend=cpu", .before = before});
    }

    static Arguments decoded_by_vulkan(const Arguments& input) {
        return join(
            {{"-hwaccel", "vulkan", "-hwaccel_device", "vk", "-hwaccel_output_format", "vulkan"},
             input});
    }

    const std::string upload_both_ = "[0]hwupload[a];[1]hwupload[b];[a][b]";
    const Arguments ffv1_ = {"-c:v", "ffv1", "-level", "3", "-g", "1"};
};

TEST_F(VulkanFrames, UploadedFramesScoreAsSoftwareFrames) {
    for (const std::string format :
         {"yuv420p", "yuv420p10", "yuv444p", "nv12", "p010", "rgba", "rgba64", "gbrp", "gray"}) {
        SCOPED_TRACE(format);
        const std::vector inputs = {source(noisy_pattern(3) + ",format=" + format),
                                    source(pattern(3) + ",format=" + format)};
        const Scoring scoring =
            expect_as(score_in_software(inputs), inputs, {.before = upload_both_});
        EXPECT_EQ(scoring.log.at("settings").at("xyb"), "gpu");
    }
}

TEST_F(VulkanFrames, AnyMixOfFramesAndPlaces) {
    const std::vector inputs = {source(noisy_pattern(3)), source(pattern(3) + ",format=p010")};
    const Scoring software = score_in_software(inputs);
    expect_as(software, inputs,
              {.before = "[0]hwupload[a];[a][1]", .after = ",hwdownload,format=yuv420p"});
    expect_as(software, inputs, {.before = "[1]hwupload[b];[0][b]"});
    expect_as(software, inputs, {.before = upload_both_}, ",disable_multiplane=1");
    for (const char* options : {"xyb=cpu", "backend=cpu", "device=0"}) {
        expect_as(software, inputs, {.options = options, .before = upload_both_});
    }
    EXPECT_EQ(expect_as(software, inputs, {}).log.at("settings").at("backend"), "vulkan");
}

TEST_F(VulkanFrames, Ffv1DecodedByVulkan) {
    const Arguments distorted = encode("a.mkv", source(noisy_pattern(6)), ffv1_);
    const Arguments reference = encode("b.mkv", source(pattern(6)), ffv1_);
    const Scoring scoring =
        expect_as(score_in_software({distorted, reference}),
                  {decoded_by_vulkan(distorted), decoded_by_vulkan(reference)}, {});
    EXPECT_THAT(scoring.outcome.err, HasSubstr("wrapped_avframe, vulkan"));
}

TEST_F(VulkanFrames, OneStreamSplitIntoBothInputs) {
    EXPECT_TRUE(is_perfect(
        attempt_on_device({source(pattern(30))}, {.before = "hwupload,split[a][b];[a][b]"}), 30));
}

TEST_F(VulkanFrames, PicturesMoveThePairs) {
    const std::vector inputs = {source(noisy_pattern(12) + ",trim=start_frame=2"),
                                source(pattern(12))};
    const Scoring scoring = expect_as(score_in_software(inputs), inputs, {.before = upload_both_});
    EXPECT_EQ(scoring.reference_frames(), sequence(2, 10));
}

TEST_F(VulkanFrames, ExcerptIsFoundInTheRestOfTheReference) {
    const std::vector inputs = {source(noisy_pattern(42) + ",trim=start_frame=30"),
                                source(pattern(50))};
    EXPECT_TRUE(is_refused(attempt_on_device(inputs, {.before = upload_both_}), {"offset=30."}));
}

TEST_F(VulkanFrames, CropIsHonoured) {
    const std::vector inputs = {source(noisy_pattern(2)), source(pattern(2))};
    for (const char* crop : {"crop=64:40:10:6", "crop=96:48:0:0", "crop=64:40:9:5:exact=1"}) {
        expect_as(score_in_software(inputs, std::format("[0]{0}[a];[1]{0}[b];[a][b]", crop)),
                  inputs,
                  {.before = std::format("[0]hwupload,{0}[a];[1]hwupload,{0}[b];[a][b]", crop)});
    }
}

TEST_F(VulkanFrames, InputsOnTwoDevices) {
    const std::vector inputs = {source(noisy_pattern(3)), source(pattern(3))};
    const Arguments reference = join(
        {{"-hwaccel", "vulkan", "-hwaccel_device", "other", "-hwaccel_output_format", "vulkan"},
         encode("b.mkv", inputs[1], ffv1_)});
    expect_as(score_in_software(inputs), {inputs[0], reference},
              {.before = "[0]hwupload[a];[a][1]", .global = {"-init_hw_device", "vulkan=other:0"}});
}

TEST_F(VulkanFrames, RotationThatFfmpegLeavesUndoneIsRefused) {
    const Arguments upright = encode("upright.mkv", source(pattern(2)), ffv1_);
    for (const std::string degrees : {"90", "180", "270"}) {
        const Arguments turned =
            encode("turned.mov", join({{"-display_rotation", degrees}, upright}), {"-c", "copy"});
        const Arguments encoded = encode("encoded.mp4", turned, lossless());
        EXPECT_TRUE(is_perfect(score_in_software({encoded, turned}), 2));
        EXPECT_TRUE(is_refused(attempt_on_device({encoded, decoded_by_vulkan(turned)}, {}),
                               {"rotation", degrees + " degrees"}));
    }
}

TEST_F(VulkanFrames, RunCutShortLeavesNothingInFlight) {
    const Scoring scoring = attempt_on_device(
        {source(noisy_pattern(200)), source(pattern(200))},
        {.before = upload_both_, .output = {"-frames:v", "3", "-f", "null", "-"}});
    EXPECT_TRUE(scoring.outcome.ok()) << scoring.outcome;
    EXPECT_EQ(scoring.summaries(), 1);
}

} // namespace
} // namespace s2vk::test
