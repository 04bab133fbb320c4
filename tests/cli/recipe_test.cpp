#include <gmock/gmock.h>

#include "encoding/recipe.hpp"

namespace s2vk::test {
namespace {

using testing::ElementsAre;

Words values_of(const std::string& text) {
    Words values;
    for (const Setting& setting : parse_recipe(text).settings) {
        values.push_back(setting.value);
    }
    return values;
}

TEST(Recipe, ListsAndRangesGiveSettings) {
    EXPECT_THAT(values_of("a=-crf {20,25,20}"), ElementsAre("20", "25"));
    EXPECT_THAT(values_of("a=-crf {12..10}"), ElementsAre("12", "11", "10"));
    EXPECT_THAT(values_of("a=-crf {20..20.3..0.1}"), ElementsAre("20.0", "20.1", "20.2", "20.3"));
    EXPECT_THAT(values_of("a=-crf {23}"), ElementsAre("23"));
    EXPECT_THAT(values_of("a=-crf 23"), ElementsAre(""));
}

TEST(Recipe, ListsAdvanceTogetherWithinWords) {
    const Recipe recipe = parse_recipe("my x=-b:v {1,20}M -params a={3,4}:b={5..6}");
    EXPECT_EQ(recipe.name, "my x");
    ASSERT_EQ(recipe.settings.size(), 2);
    EXPECT_EQ(recipe.settings[1].value, "20-4-6");
    EXPECT_THAT(recipe.settings[1].options, ElementsAre("-b:v", "20M", "-params", "a=4:b=6"));
}

TEST(Recipe, OnlyQuotesAndListsAreSpecial) {
    EXPECT_THAT(parse_recipe("a= -m t=\"it's $(x)\"\n'' C:\\d;* %{n,1}").settings.at(0).options,
                ElementsAre("-m", "t=it's $(x)", "", "C:\\d;*", "%{n,1}"));
}

TEST(Recipe, MistakesAreNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"-c:v libx265 -x265-params crf=20", "takes a name"},
             {"libx264", "takes a name"},
             {"a=-m 'b", "quote"},
             {"a=-crf {20, 25}", "no spaces"},
             {"a=-b:v {1M..4M}", "not a range"},
             {"a=-crf {1..5..0}", "not a range"},
             {"a=-b:v {1..99999999999}", "over 10000"},
             {"a=-preset {fast,slow} -crf {1,2,3}", "of one length"}}) {
        EXPECT_THAT([&] { parse_recipe(text); },
                    testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
    }
}

} // namespace
} // namespace s2vk::test
