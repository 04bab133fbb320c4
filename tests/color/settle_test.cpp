#include "color/settle.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "color/tags.hpp"
#include "support/pictures.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Tags {
    int matrix = S2VK_UNTAGGED;
    int transfer = S2VK_UNTAGGED;
    int primaries = S2VK_UNTAGGED;
    S2vkRange range = S2VK_RANGE_UNTAGGED;
    S2vkSiting siting = S2VK_SITING_UNTAGGED;
};

S2vkFormat tagged(Tags tags = {}, const char* name = "yuv420p", int width = 1920,
                  int height = 1080) {
    S2vkFormat format = named_format(name, width, height);
    format.matrix = tags.matrix;
    format.transfer = tags.transfer;
    format.primaries = tags.primaries;
    format.range = tags.range;
    format.siting = tags.siting;
    return format;
}

S2vkFormat sized(int width, int height) {
    return tagged({}, "yuv420p", width, height);
}

struct Outcome {
    std::vector<std::string> tags; ///< The reference's first.
    std::vector<std::string> warnings;
    std::vector<std::string> notes;
    std::string error;
};

std::string tags_of(const S2vkFormat& format) {
    return matrix_name(format.matrix) + " " + transfer_name(format.transfer) + " " +
           primaries_name(format.primaries) + " " + range_name(format.range) + " " +
           siting_name(format.siting);
}

Outcome outcome_of(const S2vkFormat& reference, const std::vector<S2vkFormat>& distorted) {
    S2vkInputs inputs = {reference, {}, static_cast<int>(distorted.size()), 0};
    std::ranges::copy(distorted, inputs.distorted);
    Outcome outcome;
    try {
        inputs = settle(inputs, [&](S2vkSeverity severity, const std::string& line) {
            (severity == S2VK_WARNING ? outcome.warnings : outcome.notes).push_back(line);
        });
    } catch (const Error& error) {
        outcome.error = error.what();
        return outcome;
    }
    outcome.tags.push_back(tags_of(inputs.reference));
    for (int index = 0; index < inputs.distorted_count; ++index) {
        outcome.tags.push_back(tags_of(inputs.distorted[index]));
    }
    return outcome;
}

TEST(Settle, GuessesFromTheReferenceWhereNothingIsTagged) {
    EXPECT_EQ(tags_of(settled(sized(1280, 536))), "bt709 bt709 bt709 tv left");
    EXPECT_EQ(tags_of(settled(sized(960, 578))), "bt709 bt709 bt709 tv left");
    EXPECT_EQ(tags_of(settled(sized(1024, 576))), "smpte170m bt709 bt709 tv left");
    EXPECT_EQ(tags_of(settled(tagged({}, "rgb24"))), "gbr iec61966-2-1 bt709 pc left");
    EXPECT_EQ(tags_of(settled(tagged({}, "gray"))), "unknown iec61966-2-1 bt709 pc left");
    EXPECT_EQ(tags_of(settled(tagged({0, 3, 0}))), "bt709 bt709 bt709 tv left");
    const Tags jpeg = {.matrix = 5, .range = S2VK_RANGE_FULL, .siting = S2VK_SITING_CENTER};
    EXPECT_EQ(tags_of(settled(tagged(jpeg))), "bt470bg iec61966-2-1 bt709 pc center");
    EXPECT_THAT(outcome_of(sized(1920, 1080), {sized(640, 360)}).tags[1], HasSubstr("bt709 bt709"));
}

TEST(Settle, LendsTagsEitherWayButNeverTheRange) {
    const S2vkFormat hdr = tagged({9, 16, 9, S2VK_RANGE_FULL}, "yuv420p10");
    const char* lender = "bt2020nc smpte2084 bt2020 pc left";
    const char* borrower = "bt2020nc smpte2084 bt2020 tv left";
    const S2vkFormat plain = tagged({}, "yuv420p10");
    EXPECT_THAT(outcome_of(hdr, {plain}).tags, ElementsAre(lender, borrower));
    const Outcome outcome = outcome_of(plain, {hdr, plain});
    EXPECT_THAT(outcome.tags, ElementsAre(borrower, lender, borrower));
    EXPECT_THAT(outcome.warnings, ElementsAre(HasSubstr("range=pc")));
    EXPECT_THAT(outcome.notes, Contains(HasSubstr("fitted on SDR")));
}

TEST(Settle, RefusesHdrAgainstSdrEitherWayRound) {
    const S2vkFormat hdr = tagged({9, 16, 9}, "yuv420p10");
    const auto names_remedies =
        AllOf(HasSubstr("tone-map"), HasSubstr("transfer option to smpte2084"));
    EXPECT_THAT(outcome_of(hdr, {tagged()}).error, names_remedies);
    EXPECT_THAT(outcome_of(tagged({1, 1, 1}, "yuv420p10"), {hdr}).error, names_remedies);
    EXPECT_EQ(outcome_of(hdr, {tagged({9, 16, 9})}).error, "");
}

TEST(Settle, ReadsAnUntaggedPictureAsSrgbUnlessTheOtherIsVideo) {
    const S2vkFormat plain = tagged({}, "rgb24");
    EXPECT_EQ(outcome_of(plain, {tagged({0, 8, 12}, "rgb24")}).tags[0],
              "gbr iec61966-2-1 bt709 pc left");
    EXPECT_EQ(outcome_of(tagged({0, 1, 1}, "rgb24"), {plain}).tags[1], "gbr bt709 bt709 pc left");
}

TEST(Settle, NamesDolbyVisionProfile5) {
    EXPECT_THAT(outcome_of(tagged({15}), {tagged()}).error, HasSubstr("Dolby Vision profile 5"));
}

TEST(Settle, RefusesToChooseAnUntaggedReferencesTags) {
    EXPECT_THAT(outcome_of(tagged(), {tagged({1}), tagged({6})}).error,
                AllOf(HasSubstr("ref_matrix"), HasSubstr("bt709"), HasSubstr("smpte170m")));
    EXPECT_THAT(outcome_of(tagged(), {tagged(), tagged({.transfer = 4})}).error,
                HasSubstr("ref_transfer"));
    EXPECT_EQ(outcome_of(tagged(), {tagged({5, 1}), tagged({6, 6})}).error, "");
}

TEST(Settle, ReadsUntaggedYuvAgainstRgbAsBt601) {
    const S2vkFormat rgb = tagged({}, "rgb24");
    const Outcome forward = outcome_of(rgb, {tagged(), tagged({1})});
    EXPECT_EQ(forward.tags[1], "smpte170m iec61966-2-1 bt709 tv left");
    EXPECT_EQ(forward.tags[2], "bt709 iec61966-2-1 bt709 tv left");
    EXPECT_THAT(forward.warnings, ElementsAre(HasSubstr("BT.601")));
    const Outcome backward = outcome_of(tagged(), {rgb});
    EXPECT_THAT(backward.tags,
                ElementsAre("smpte170m bt709 bt709 tv left", "gbr bt709 bt709 pc left"));
    EXPECT_THAT(backward.warnings, ElementsAre(HasSubstr("BT.601")));
}

TEST(Settle, HonoursTagsThatDisagreeAndSaysSo) {
    const Outcome outcome = outcome_of(tagged({1, 1, 1}), {tagged({6, 6, 12})});
    EXPECT_EQ(outcome.tags[1], "smpte170m smpte170m smpte432 tv left");
    EXPECT_THAT(outcome.warnings,
                ElementsAre(HasSubstr("primaries=smpte432"), HasSubstr("matrix=smpte170m")));
}

TEST(Settle, SharesTheSitingOnlyBetweenEqualGrids) {
    const Tags top = {.siting = S2VK_SITING_TOP};
    const Outcome outcome =
        outcome_of(tagged({.siting = S2VK_SITING_CENTER}),
                   {tagged(top, "p010"), tagged(top, "yuv422p12"), tagged(top, "nv12", 1280, 720)});
    EXPECT_THAT(outcome.tags, ElementsAre(HasSubstr("center"), HasSubstr("center"),
                                          HasSubstr("top"), HasSubstr("top")));
    EXPECT_THAT(outcome.warnings, IsEmpty());
}

TEST(Settle, WarnsOfAlphaThatWasDropped) {
    const S2vkFormat transparent = tagged({}, "yuva420p");
    EXPECT_THAT(outcome_of(transparent, {tagged()}).warnings, ElementsAre(HasSubstr("no alpha")));
    EXPECT_THAT(outcome_of(transparent, {transparent}).warnings, IsEmpty());
}

TEST(Settle, NamesAnUnsupportedTagAndItsOption) {
    EXPECT_THAT(outcome_of(tagged({14}), {tagged()}).error,
                AllOf(HasSubstr("ictcp"), HasSubstr("ref_matrix option")));
    EXPECT_THAT(outcome_of(tagged(), {tagged({.transfer = 9})}).error,
                AllOf(HasSubstr("log100"), HasSubstr("the transfer option")));
    EXPECT_THAT(outcome_of(tagged(), {tagged({.primaries = 99})}).error, HasSubstr("primaries=99"));
}

TEST(Settle, ResamplesOnlyPicturesOfTheSameShape) {
    EXPECT_THAT(outcome_of(tagged(), {sized(854, 480)}).notes,
                Contains(HasSubstr("resampled from 854x480")));
    EXPECT_THAT(outcome_of(tagged(), {sized(1440, 1080)}).error,
                AllOf(HasSubstr("1440x1080"), HasSubstr("1920x1080")));
    S2vkFormat anamorphic = sized(1440, 1080);
    anamorphic.aspect_num = 4;
    anamorphic.aspect_den = 3;
    EXPECT_EQ(outcome_of(tagged(), {anamorphic}).error, "");
}

TEST(Settle, RefusesFormatsPastTheLimits) {
    EXPECT_THAT(outcome_of(sized(7, 7), {sized(7, 7)}).error, HasSubstr("from 8 to 16384"));
    EXPECT_THAT(outcome_of(tagged(), {sized(16385, 9216)}).error, HasSubstr("from 8 to 16384"));
    EXPECT_THAT(outcome_of(tagged(), {}).error, HasSubstr("from 1 to 16"));
    for (const S2vkComponent component : {S2vkComponent{4, 1, 0, 0, 8},
                                          {1, 0, 0, 0, 8},
                                          {1, 2, 1, 0, 10},
                                          {1, 4, 0, 0, 17},
                                          {1, 4, 0, 28, 8}}) {
        S2vkFormat format = tagged();
        format.components[1] = component;
        EXPECT_THAT(outcome_of(format, {tagged()}).error, HasSubstr("component 1"));
    }
}

} // namespace
} // namespace s2vk::test
