#include "color/area.hpp"
#include "engine/routes.hpp"
#include "pairing/refusal.hpp"
#include "session/inspector.hpp"
#include "session/notes.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Geometry = EveryRoute;
INSTANTIATE_TEST_SUITE_P(, Geometry, ::testing::Values(on_cpu, on_gpu),
                         ::testing::PrintToStringParamName());

/// The picture's codes in `area`, and zeros where that reaches beyond it.
TestPicture cut_out(const TestPicture& whole, const S2vkArea& area) {
    S2vkFormat format = whole.format();
    format.width = area.width;
    format.height = area.height;
    TestPicture part(format);
    part.fill([&](int component, int x, int y) {
        const bool chroma = component == 1 || component == 2;
        const int across = chroma ? format.log2_chroma_width : 0;
        const int down = chroma ? format.log2_chroma_height : 0;
        x += area.left >> across;
        y += area.top >> down;
        const bool inside = x >= 0 && x < whole.format().width >> across && y >= 0 &&
                            y < whole.format().height >> down;
        return inside ? whole.code(component, x, y) : 0;
    });
    return part;
}

double score_of(const S2vkSettings& settings, const TestPicture& reference,
                const TestPicture& distorted, const S2vkArea& placement = {}) {
    S2vkInputs inputs = pair_of(reference.format(), distorted.format());
    inputs.distorted[0].placement = placement;
    return Session(settings, inputs).score(submission_of(reference.picture(), distorted.picture()));
}

TEST_P(Geometry, APlacedPictureScoresAsIfBothWereCutToTheCommonArea) {
    for (const auto& [name, area] :
         {std::pair{"yuv420p", S2vkArea{6, -4, 140, 122}}, {"rgb24", S2vkArea{-3, 7, 171, 101}}}) {
        const Pair pair(named_format(name, 160, 130));
        const S2vkArea common = intersection(area, {0, 0, 160, 130});
        EXPECT_EQ(score_of(settings_, pair.reference, cut_out(pair.reference, area), area), 100);
        EXPECT_NEAR(score_of(settings_, pair.reference, cut_out(pair.distorted, area), area),
                    score_of(on_cpu.settings(), cut_out(pair.reference, common),
                             cut_out(pair.distorted, common)),
                    1e-5)
            << name;
    }
}

TEST(Fields, InterlacedChromaStaysInItsField) {
    const auto tinted = [](const char* name) {
        S2vkFormat format = named_format(name, 64, 46);
        format.interlaced = 1;
        TestPicture picture(format);
        picture.fill([&](int component, int /*x*/, int y) {
            return (component == 1 ? 100 + y % 2 * 56 : 128) << (format.components[0].depth - 8);
        });
        return picture;
    };
    for (const S2vkChroma kernel : {S2VK_CHROMA_BICUBIC, S2VK_CHROMA_NEAREST}) {
        S2vkSettings settings = on_cpu.settings();
        settings.chroma = kernel;
        EXPECT_EQ(score_of(settings, tinted("yuv444p"), tinted("yuv420p")), 100);
    }
}

TEST(Placement, TheHeatMapIsBlackOutsideTheCommonArea) {
    const Pair pair(named_format("rgb24", 64, 48), 1, 0.3);
    const TestPicture part = cut_out(pair.distorted, {16, 8, 40, 32});
    S2vkSettings settings = on_cpu.settings();
    settings.heat_map = 1;
    S2vkInputs inputs = pair_of(pair.reference.format(), part.format());
    inputs.distorted[0].placement = {16, 8, 40, 32};
    Session session(settings, inputs);
    EXPECT_EQ(area_name(session.setup().area), "40x32 at 16,8");

    std::vector<uint8_t> map(64 * 48 * 3, 1);
    S2vkSubmission submission = submission_of(pair.reference.picture(), part.picture());
    submission.heat_map = map.data();
    submission.heat_map_stride = 64 * 3;
    session.score(submission);
    const auto red = [&](int x, int y) { return map[(y * 64 + x) * 3]; };
    EXPECT_EQ(red(15, 20) + red(30, 7) + red(56, 20) + red(30, 40), 0);
    EXPECT_GT(red(20, 12), 1);
}

TEST(Placement, OneOutsideTheReferenceIsRefused) {
    S2vkInputs inputs = Pair(named_format("rgb24", 32, 32)).inputs();
    inputs.distorted[0].placement = {30, 0, 32, 32};
    EXPECT_THAT(start_up_error(on_cpu.settings(), inputs), HasSubstr("different parts"));
    inputs.distorted[0].placement = {0, 0, INT_MAX, 32};
    EXPECT_THAT(start_up_error(on_cpu.settings(), inputs), HasSubstr("impossible placement"));
}

TestPicture gray_scene(int width, int height, double noise = 0) {
    return scene_picture(named_format("gray", width, height), 3, noise);
}

/// Shows pairs to an inspector, and keeps the last placement.
class Inspection {
public:
    explicit Inspection(S2vkAlign rule = S2VK_ALIGN_AUTO) : inspector(rule) {}

    std::string show(const TestPicture& reference, const TestPicture& distorted) {
        Pictures pictures;
        for (const TestPicture* picture : {&distorted, &reference}) {
            pictures.push_back(std::make_shared<Picture>(picture->format(), picture->picture()));
        }
        inspector.look(pictures, {});
        return area_name(placement_of(pictures[0]->format, size_of(reference.format())));
    }

    Inspector inspector;
};

std::string found_placement(const TestPicture& reference, const TestPicture& distorted,
                            S2vkAlign rule = S2VK_ALIGN_AUTO) {
    Inspection inspection(rule);
    try {
        std::string placement = inspection.show(reference, distorted);
        inspection.inspector.finish();
        return placement;
    } catch (const pairing::Refusal& refusal) {
        return word(refusal.note(), "it", Syntax::command);
    }
}

TEST(Inspector, FindsCropsAndPadding) {
    const TestPicture noisy = gray_scene(240, 136, 0.03);
    for (const S2vkArea& area :
         {S2vkArea{0, 0, 240, 134}, S2vkArea{3, 1, 236, 134}, S2vkArea{70, 30, 120, 68},
          S2vkArea{0, -22, 240, 180}, S2vkArea{-5, 10, 250, 100}}) {
        EXPECT_EQ(found_placement(gray_scene(240, 136), cut_out(noisy, area)), area_name(area));
    }
}

TEST(Inspector, LeavesAScaledCopyScaled) {
    for (const auto& [width, height] : {Size{238, 135}, {242, 138}, {120, 68}, {480, 272}}) {
        EXPECT_EQ(found_placement(gray_scene(240, 136), gray_scene(width, height, 0.03)),
                  "240x136 at 0,0");
    }
}

TEST(Inspector, FindsAScaledCopyInsideALetterbox) {
    EXPECT_EQ(found_placement(cut_out(gray_scene(240, 100), {0, -18, 240, 136}),
                              gray_scene(120, 50, 0.03)),
              "240x100 at 0,18");
}

TEST(Inspector, FindsACopyThatWasCroppedOnAllSidesAndThenScaled) {
    EXPECT_EQ(found_placement(cut_out(gray_scene(228, 96), {-4, -18, 240, 136}),
                              gray_scene(152, 64, 0.01)),
              "228x96 at 4,18");
}

TEST(Inspector, StretchesAnotherShapeOnlyWhenAsked) {
    EXPECT_THAT(found_placement(gray_scene(240, 136), gray_scene(180, 136)),
                AllOf(HasSubstr("180x136"), HasSubstr("out of shape"), HasSubstr("--align scale")));
    EXPECT_EQ(found_placement(gray_scene(240, 136), gray_scene(180, 136), S2VK_ALIGN_SCALE),
              "240x136 at 0,0");
}

TEST(Inspector, WaitsThroughBlankPicturesAndNamesBothReadingsIfNoOthersCome) {
    const TestPicture blank(named_format("gray", 240, 136));
    const S2vkArea area = {0, 2, 238, 134};
    Inspection inspection;
    inspection.show(blank, cut_out(blank, area));
    EXPECT_FALSE(inspection.inspector.is_settled());
    EXPECT_EQ(inspection.show(gray_scene(240, 136), cut_out(gray_scene(240, 136), area)),
              area_name(area));
    EXPECT_TRUE(inspection.inspector.is_settled());

    EXPECT_THAT(found_placement(blank, cut_out(blank, area)),
                AllOf(HasSubstr("--align scale"), HasSubstr("--align crop")));
    EXPECT_EQ(found_placement(blank, cut_out(blank, area), S2VK_ALIGN_CROP), "238x134 at 1,1");
    EXPECT_EQ(found_placement(blank, cut_out(blank, {0, 0, 120, 68})), "240x136 at 0,0");
}

TEST(Fields, AFlagThatComesAndGoesIsFollowedWithoutAWord) {
    const Pair pair(named_format("yuv420p", 64, 48));
    int messages = 0;
    S2vkSettings settings = on_cpu.settings();
    settings.message_opaque = &messages;
    settings.message = [](void* count, S2vkSeverity, const char*) { ++*static_cast<int*>(count); };
    Scorer scorer(settings);
    std::vector<double> scores;
    for (const int interlaced : {0, 1, 0, 1}) {
        Pictures pictures;
        for (const TestPicture* picture : {&pair.distorted, &pair.reference}) {
            pictures.push_back(std::make_shared<Picture>(picture->format(), picture->picture()));
            pictures.back()->format.interlaced = interlaced;
        }
        ASSERT_FALSE(scorer.suits(pictures));
        messages = 0;
        scorer.configure(pictures);
        EXPECT_EQ(messages > 0, scores.empty());
        scorer.submit(pictures);
        scores.push_back(scorer.collect(true).value_or(Scored{}).result.scores[0].score);
    }
    EXPECT_NE(scores[0], scores[1]);
    EXPECT_THAT(scores, testing::ElementsAre(scores[2], scores[3], scores[0], scores[1]));
}

} // namespace
} // namespace s2vk::test
