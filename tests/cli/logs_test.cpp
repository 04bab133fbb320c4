#include <gmock/gmock.h>

#include "analysis/study.hpp"
#include "cli/support.hpp"
#include "logs/merge.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

auto throws_with(const auto& message) {
    return testing::ThrowsMessage<std::exception>(message);
}

Record shard(const std::string& name, int64_t first, int64_t end) {
    return made_up_record(name, {first, end}, end > 0 ? end - first : 5,
                          [](int64_t frame) { return 50 - static_cast<double>(frame) * 2.25; });
}

auto merging(const std::vector<Record>& shards) {
    return [shards] { merge_shards(shards); };
}

TEST(SavedLog, ReadsTheSameHoweverItIsSaved) {
    const TempFolder folder;
    Record original = shard("", 10, 40);
    original.totals.inputs[0] = {1, 2, 3};
    save(original, folder / "log.json");
    save(original, folder / "log.jsonl");
    const std::string json = read_file(folder / "log.json");
    const std::string lines = read_file(folder / "log.jsonl");
    const auto windows = [](const std::string& text) {
        std::string saved = "\xEF\xBB\xBF";
        for (const char letter : text) {
            saved += letter == '\n' ? "\r\n" : std::string(1, letter);
        }
        return saved;
    };
    const std::string keys_sorted = nlohmann::json::parse(json).dump(4);
    for (const std::string& text : {json, lines, windows(json), windows(lines), keys_sorted,
                                    lines + "\n\n", lines.substr(0, lines.size() - 1)}) {
        write_file(folder / "saved", text);
        save(read_record(folder / "saved"), folder / "again.json");
        EXPECT_EQ(nlohmann::json::parse(read_file(folder / "again.json")).dump(4), keys_sorted);
    }
}

TEST(SavedLog, NamesTheFileThatIsNoLog) {
    const TempFolder folder;
    save(shard("", 0, 0), folder / "log.jsonl");
    const std::string lines = read_file(folder / "log.jsonl");
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"", "empty"},
             {"frameNum,pts_time\n", "not a JSON"},
             {R"({"version": "3.0.0", "frames": []})", "log_format"},
             {R"({"version": "9.0", "log_format": 99})", "later version, 9.0"},
             {R"({"log_format": 1, "settings": {"reference": {"width": "n/a"}}})",
              "reference/width"},
             {std::string(200'000, '[') + std::string(200'000, ']'), "nested too deeply"},
             {lines + std::string(200'000, '[') + std::string(200'000, ']'), "nested too deeply"},
             {lines + lines, "more than one run"},
             {lines.substr(0, lines.size() - 20), "parse error"}}) {
        write_file(folder / "odd", text);
        EXPECT_THAT([&] { read_record(folder / "odd"); },
                    throws_with(AllOf(HasSubstr(folder / "odd"), HasSubstr(cause))));
    }
}

TEST(Merge, OrdersShardsAndAddsTheirCounts) {
    std::vector shards{shard("c", 20, 0), shard("a", 0, 10), shard("b", 10, 20)};
    shards[0].totals.inputs[0] = {1, 2, 3};
    shards[2].totals.inputs[0] = {10, 20, 30};
    const Record whole = merge_shards(shards);
    ASSERT_EQ(whole.rows.size(), 25);
    EXPECT_TRUE(std::ranges::is_sorted(whole.rows, {}, &Row::frame));
    EXPECT_FALSE(whole.settings.contains("segment"));
    const pairing::Tally& sum = whole.totals.inputs[0];
    EXPECT_THAT(std::tie(sum.unpaired_distorted, sum.unpaired_reference, sum.moved),
                testing::FieldsAre(11, 22, 33));
}

TEST(Merge, NamesEveryGapAndOverlap) {
    EXPECT_THAT(merging({shard("a", 5, 10), shard("b", 20, 30), shard("c", 28, 40)}),
                throws_with(AllOf(HasSubstr("no log has reference frames 0 to 4"),
                                  HasSubstr("no log has reference frames 10 to 19"),
                                  HasSubstr("'b' and 'c' both have reference frames 28 to 29"),
                                  HasSubstr("no log has reference frames 40 to the end"))));
    EXPECT_THAT(merging({shard("a", 0, 0), shard("a", 0, 0)}), throws_with(HasSubstr("overlap")));
}

TEST(Merge, RefusesAShardThatWasCutShort) {
    std::vector shards{shard("a", 0, 10), shard("b", 10, 0)};
    shards[0].totals.cut_short = true;
    EXPECT_THAT(merging(shards), throws_with(HasSubstr("'a' was cut short")));
}

TEST(Merge, RefusesNeighboursThatPairAFrameDifferently) {
    std::vector shards{shard("a", 0, 10), shard("b", 10, 0)};
    shards[0].totals.inputs[0].last_seam = pairing::Seam{10, 9};
    shards[1].totals.inputs[0].first_seam = pairing::Seam{11, 9};
    EXPECT_THAT(merging(shards), throws_with(HasSubstr("differently where they meet")));
}

TEST(SavedLog, OfRelease010OpensWhole) {
    const TempFolder folder;
    const std::string old = S2VK_OLD_LOGS;
    const auto expect_all_of = [&](const Record& run, const std::string& original) {
        save(run, folder / "again.json");
        const Json again = Json::parse(read_file(folder / "again.json")).flatten();
        const Json leaves = Json::parse(read_file(old + original)).flatten();
        for (const auto& [pointer, value] : leaves.items()) {
            EXPECT_TRUE(pointer == "/version" || pointer == "/fps" || again.at(pointer) == value)
                << pointer;
        }
        EXPECT_EQ(Study::of({&run, 1}).encodes.size(), run.inputs());
    };
    expect_all_of(read_record(old + "command.json"), "command.json");
    expect_all_of(read_record(old + "filter.json"), "filter.json");
    expect_all_of(
        merge_shards({read_record(old + "shard-2.jsonl"), read_record(old + "shard-1.jsonl")}),
        "command.json");
}

TEST(Merge, RefusesShardsOfOtherFiles) {
    std::vector shards{shard("a", 0, 10), shard("b", 10, 0)};
    shards[0].settings["files"]["distorted"][0]["size"] = 1000;
    shards[1].settings["files"]["distorted"][0]["size"] = 2000;
    EXPECT_THAT(merging(shards), throws_with(HasSubstr("files/distorted/0/size")));
}

TEST(Logs, OfAnotherModeOrColourAreNeitherMergedNorCompared) {
    for (const char* key : {"/mode", "/chroma", "/reference/matrix", "/reference/transfer"}) {
        std::vector shards{shard("a", 0, 10), shard("b", 10, 0)};
        std::vector wholes{shard("a", 0, 0), shard("b", 0, 0)};
        shards[1].settings[Json::json_pointer(key)] = "another";
        wholes[1].settings[Json::json_pointer(key)] = "another";
        const auto refusal = throws_with(AllOf(HasSubstr("'b' has"), HasSubstr("another")));
        EXPECT_THAT(merging(shards), refusal);
        EXPECT_THAT([&] { Study::of(wholes); }, refusal);
    }
}

} // namespace
} // namespace s2vk::test
