#include <cmath>
#include <cstdlib>

#include <gmock/gmock.h>
#include <unistd.h>

#include "cli/support.hpp"
#include "report_page/html_report.hpp"
#include "report_page/pictures.hpp"

namespace s2vk::test {
namespace {

using testing::HasSubstr;

/// Added to a report: works its controls, then logs what the page holds.
constexpr const char* inspection = R"js(<script>
addEventListener("load", () => {
  document.querySelector(".matrix button")?.click();
  queueMicrotask(() => {
    const inked = (canvas) => new Set(new Uint32Array(
      canvas.getContext("2d").getImageData(canvas.width / 4, 20, canvas.width / 2, canvas.height - 90)
        .data.buffer)).size > 20;
    const all = (selector) => [...document.querySelectorAll(selector)];
    document.body.textContent = "FOUND " + JSON.stringify({
      headline: document.querySelector("main > :first-child h1").textContent,
      names: all(".name").map((name) => name.textContent),
      charts: all("canvas").map(inked),
      pictures: all("img").map((picture) => picture.naturalWidth),
    }).replace(/[<>&]/g, (letter) => "\\u00" + letter.charCodeAt(0).toString(16)) + " END";
  });
});
</script>)js";

class Page : public testing::Test {
protected:
    void SetUp() override {
        if (std::getenv("CI") == nullptr && !run({"env", "chromium", "--version"}).ok()) {
            GTEST_SKIP() << "chromium is not on PATH";
        }
    }

    Json inspect(const std::string& html) {
        write_file(folder / "inspected.html", html + inspection);
        Arguments chromium{"chromium",
                           "--headless",
                           "--disable-gpu",
                           "--disable-quic",
                           "--no-first-run",
                           "--disable-background-networking",
                           "--disable-component-update",
                           "--disable-sync",
                           "--host-resolver-rules=MAP * ~NOTFOUND",
                           "--enable-logging=stderr",
                           "--user-data-dir=" + folder / "profile",
                           "--dump-dom",
                           "file://" + folder / "inspected.html"};
        if (geteuid() == 0) {
            chromium.emplace_back("--no-sandbox");
        }
        const Outcome outcome = run_checked(chromium, {.environment = {{"LD_LIBRARY_PATH", {}}}});
        EXPECT_THAT(outcome.err, testing::Not(HasSubstr(":CONSOLE")));
        const size_t start = outcome.out.rfind("FOUND ") + 6;
        return Json::parse(outcome.out.substr(start, outcome.out.rfind(" END") - start));
    }

    TempFolder folder;
};

TEST_F(Page, DrawsEveryChartAndPictureAndKeepsNamesAsText) {
    const std::string name = "<img src=x onerror=alert(1)><!--<script> &amp; \"a\", 'b': c.mp4";
    const std::string group = "</script><b>new";
    const auto encode = [&](const std::string& file, const char* crf, const char* preset) {
        return make_clip(folder / file, 30, {"-crf", crf, "-preset", preset});
    };
    const Outcome outcome = score_on_cpu(
        {encode("r.mkv", "0", "fast"), "--group", "old", encode(name, "20", "ultrafast"),
         encode("b.mp4", "36", "ultrafast"), "--group", group, encode("c.mp4", "20", "slow"),
         encode("d.mp4", "36", "slow"), "--report", folder / "report.html"});
    ASSERT_TRUE(outcome.ok()) << outcome;

    const Json page = inspect(read_file(folder / "report.html"));
    EXPECT_THAT(page["headline"].get<std::string>(), testing::StartsWith(group + " needs "));
    EXPECT_THAT(page["names"].get<Arguments>(), testing::Contains(name));
    EXPECT_EQ(page["charts"], Json({true, true, true, true}));
    // Two frames of each encode, as three pictures, each whole and in detail.
    EXPECT_EQ(page["pictures"], Json(std::vector(4 * 2 * 3 * 2, 96))) << outcome;
}

TEST(WorstFrame, IsShownWhereItIsDamaged) {
    const TempFolder folder;
    const Arguments lossless{"-crf", "0", "-g", "10", "-s", "768x64"};
    const std::string reference = make_clip(folder / "r.mkv", 40, lossless);
    run_checked(
        ffmpeg(join({{"-i", reference, "-vf", "drawbox=700:8:24:24:t=fill:enable=eq(n\\,33)"},
                     lossless,
                     {folder / "e.mp4"}})));
    const Outcome outcome = score_on_cpu({reference, folder / "e.mp4", "--report", "-"});
    const size_t start = outcome.out.find(R"({"version")");
    ASSERT_NE(start, std::string::npos) << outcome.err;
    const Json frames = Json::parse(
        outcome.out.substr(start, outcome.out.find("</script>", start) - start))["worstFrames"];

    EXPECT_EQ(frames[0]["frame"], 33);
    EXPECT_GE(frames[0]["detail"][0].get<int>() + frames[0]["detail"][2].get<int>(), 724);
    EXPECT_NE(frames[0]["pictures"][0], frames[0]["pictures"][1]);
    EXPECT_EQ(frames[1]["pictures"][0], frames[1]["pictures"][1]) << "the other frames are intact";
}

TEST_F(Page, OfATwoHourFilmIsSmall) {
    const auto score = [](int64_t frame) { return 60 + 30 * std::sin(frame * frame % 100'003); };
    const Record film = made_up_record("film", {}, 2 * 3600 * 24, score);
    Study study = Study::of({&film, 1});
    study.encodes.resize(S2VK_MAX_DISTORTED, study.encodes.front());
    const std::string html = html_report({&study, 1}).html;
    EXPECT_LT(html.size() + most_picture_bytes * 4 / 3, 10'000'000);

    const Json page = inspect(html);
    EXPECT_THAT(page["headline"].get<std::string>(), HasSubstr("score the same on every frame"));
    EXPECT_EQ(page["charts"][0], true);
}

} // namespace
} // namespace s2vk::test
