// Several stills at once: their table, their logs, and folders paired by name.

#include <format>

#include "accuracy/scoring.hpp"

namespace s2vk::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

class Folders : public WithOutsideTools {
protected:
    Folders() {
        for (const char* name : {"originals/more", "encodes/more"}) {
            std::filesystem::create_directories(folder_ / name);
        }
        for (const auto& [name, size] : {std::pair{"a", "128x128"}, {"more/b", "150x90"}}) {
            const std::string graph = std::format("testsrc2=s={}:d=0.04,format=rgb24", size);
            make(std::format("originals/{}.png", name), graph);
            make(std::format("encodes/{}.jpg", name), graph);
        }
    }
};

TEST_F(Folders, FilesArePairedByNameAndScoredAsLibjxlDoes) {

    const CommandRun done = command({"originals", "encodes"});
    ASSERT_TRUE(done.outcome.ok()) << done.outcome;
    ASSERT_THAT(done.log.at("pictures"), SizeIs(2));
    for (const auto& [index, name, pixels] :
         {std::tuple{0, "a", 128 * 128}, {1, "more/b", 150 * 90}}) {
        const nlohmann::json& entry = done.log.at("pictures").at(index);
        const std::string encode = folder_ / std::format("encodes/{}.jpg", name);
        const auto bytes = static_cast<double>(std::filesystem::file_size(encode));
        EXPECT_NEAR(entry.at("metrics").at("ssimulacra2"),
                    libjxl_score(folder_ / std::format("originals/{}.png", name), encode),
                    plain_tolerance);
        EXPECT_EQ(entry.at("bytes"), bytes);
        EXPECT_NEAR(entry.at("bits_per_pixel"), 8 * bytes / pixels, 1e-6);
    }
    EXPECT_THAT(done.outcome.out,
                AllOf(HasSubstr("Bits/pixel"), ContainsRegex("more/b.jpg +150x90"),
                      ContainsRegex("encodes +2 ")));
}

TEST_F(Folders, ABadPictureFailsTheRunButStopsNoOtherAndStraysAreNamed) {
    write_file(folder_ / "encodes/a.jpg", "no picture");
    std::filesystem::copy(folder_ / "originals/a.png", folder_ / "originals/c.png");
    const CommandRun done = command({"originals", "encodes"});
    EXPECT_EQ(done.outcome.status, 1);
    EXPECT_THAT(done.outcome.err,
                AllOf(HasSubstr("cannot read 'encodes/a.jpg'"), HasSubstr("originals/c.png")));
    EXPECT_THAT(done.outcome.out, HasSubstr("more/b.jpg"));
    EXPECT_EQ(done.log.at("complete"), false);
}

TEST_F(Folders, NamedStillsGetTheirOwnTableAndALogThatOpens) {
    const CommandRun done = command({"originals/a.png", "encodes/a.jpg", "originals/a.png"});
    ASSERT_TRUE(done.outcome.ok()) << done.outcome;
    EXPECT_THAT(
        done.outcome.out + done.outcome.err,
        AllOf(ContainsRegex("Bytes +Bits/pixel +Score"), Not(ContainsRegex("[Ff]rame|kb/s"))));
    in_folder(ssimulacra2_vk({"report", "run.json", "--report", "report.html"}));
    EXPECT_THAT(read_file(folder_ / "report.html"),
                AllOf(HasSubstr("a.jpg"), HasSubstr("data:image/webp")));
}

} // namespace
} // namespace s2vk::test
