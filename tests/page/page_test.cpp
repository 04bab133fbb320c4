// The page in a browser.
#include <cmath>
#include <cstdlib>

#include <gmock/gmock.h>

#include "page/browser.hpp"
#include "page/reports.hpp"
#include "report_page/html_report.hpp"

namespace s2vk::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Whatever is drawn beyond the left or right of <main>, or has to be scrolled to.
constexpr const char* overflowing = R"js(
  all("th, td, canvas, select, button, h1, .window, figcaption b").filter((part) => {
    const page = one("main").getBoundingClientRect();
    const { left, right, width } = part.getBoundingClientRect();
    return width > 0 && (left < page.left - 1 || right > page.right + 1);
  }).map((part) => part.outerHTML.slice(0, 80)))js";

/// The labels of the charts' lower axes that touch the one before.
constexpr const char* overprinted = R"js(
  const drawn = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    drawn.push({ canvas: this.canvas, text, x, y, half: this.measureText(text).width / 2 });
    fillText.call(this, text, x, y);
  };
  dispatchEvent(new Event("resize"));
  new Promise(requestAnimationFrame).then(() => drawn.length < 20 ? "too few labels"
    : drawn.filter((label, index, { [index - 1]: last }) => last?.canvas == label.canvas &&
        last.y == label.y && label.y > 0 && label.x - label.half < last.x + last.half + 2)
      .map(({ text }) => text)))js";

/// Three encoders at three heights and four rates, of which each takes 20% fewer bits than the
/// last.
Study made_up_ladder(const std::string& label) {
    const auto rate_of = [](int encode) { return 100 * std::pow(2, encode % 4 + encode / 4 % 3); };
    Study study = made_up_study(36, 30, [&](int encode, int64_t frame) {
        const int rung = encode / 4 % 3;
        return 60 + 15 * rung - 2000 * std::pow(3, rung) / rate_of(encode) + std::sin(frame);
    });
    study.reference.label = label;
    for (int index = 0; Encode& encode : study.encodes) {
        const int encoder = index / 12;
        encode.group = std::array{"old", "newer", "newest"}[encoder];
        encode.source.height = 360 * (1 + index / 4 % 3);
        encode.bitrate = rate_of(index++) * std::pow(0.8, encoder);
        encode.cpu_seconds = 1 + encoder;
        encode.wall_seconds = 1;
    }
    return study;
}

class Page : public WithBarcodes {
protected:
    void SetUp() override {
        if (std::getenv("CI") == nullptr && !run({"env", "chromium", "--version"}).ok()) {
            GTEST_SKIP() << "chromium is not on PATH";
        }
        browser = std::make_unique<Browser>();
    }

    void open(const Study& study) { browser->open(html_report({&study, 1}).html); }

    /// A stutters, and B runs backwards in fives.
    void open_two_faulty_encodes() {
        make("ff -i coded.mkv -vf 'shuffleframes=0 0 0 0 0' $lossy a.mp4\n"
             "ff -i coded.mkv -vf 'shuffleframes=4 3 2 1 0' $lossy b.mp4");
        browser->open(report_of("coded.mkv a.mp4 b.mp4"));
        browser->value_of("clips[0].choose([0, 1])");
    }

    void open_groups_with_long_names() {
        make(
            "long=$(printf %0120d 0)\n"
            "for crf in 16 24 32 51; do ff -i coded.mkv -frames:v 25 $lossy -crf $crf "
            "a$long$crf.mp4\n"
            "ff -i coded.mkv -frames:v 25 $lossy -preset ultrafast -crf $crf b$long$crf.mp4; done");
        std::string arguments = "coded.mkv --end 25";
        for (const std::string group : {"a", "b"}) {
            arguments += " --group " + group + std::string(40, 'x');
            for (const char* crf : {"16", "24", "32", "51"}) {
                arguments += " " + group + std::string(120, '0') + crf + ".mp4";
            }
        }
        browser->open(report_of(arguments));
    }

    int viewed_frame() { return std::stoi(browser->text_of(".frame-name b").substr(6)); }
    Rgba on_screen() { return Rgba::of_text(browser->screenshot(".window img")); }

    std::unique_ptr<Browser> browser;
};

TEST_F(Page, DrawsEveryChartAndKeepsNamesAsText) {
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

    browser->open(read_file(folder / "report.html"));
    EXPECT_THAT(browser->text_of("h1"), StartsWith(group + " needs "));
    EXPECT_EQ(browser->text_of(".encodes .name"), name + " old");
    EXPECT_EQ(browser->value_of(R"js(all("canvas").map((canvas) => new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(canvas.width / 4, 20, canvas.width / 2, canvas.height - 90)
          .data.buffer)).size > 20))js"),
              Json({true, true, true, true}));
}

TEST_F(Page, FlipsAndWipesBetweenTheScoredFramesPixelForPixel) {
    open_two_faulty_encodes();
    const int frame = viewed_frame();
    const auto stored = [&](const std::string& rendering) {
        return Rgba::of_text(browser->value_of("data.clips[0].viewer.frames[0]." + rendering));
    };
    const Rgba first = stored("encodes[0].rendering.picture");
    const Rgba second = stored("encodes[1].rendering.picture");
    browser->click("1×");
    browser->click("Flip");
    EXPECT_EQ(on_screen().bytes, first.bytes);
    EXPECT_EQ(on_screen().barcode(), frame / 5 * 5);
    browser->drag(".stage", 0.5, 0.5);
    EXPECT_EQ(on_screen().bytes, second.bytes);
    EXPECT_EQ(on_screen().barcode(), frame / 5 * 5 + 4 - frame % 5);
    browser->click("Reference | A");
    browser->drag(".stage", 0.5, 0.5);
    EXPECT_EQ(on_screen().barcode(), frame);

    browser->click("A | B");
    browser->click("Wipe");
    browser->drag(".window img", 0.5, 0.25);
    const Rgba wiped = on_screen();
    for (int x = 0; x < wiped.width; ++x) {
        ASSERT_TRUE(std::abs(x - 32) < 3 || wiped.at(x, 30) == (x < 32 ? first : second).at(x, 30))
            << x;
    }

    browser->click("Flip");
    browser->click("4×");
    const Rgba zoomed = on_screen();
    for (int x = 0; x < 4 * first.width; ++x) {
        ASSERT_EQ(zoomed.at(x, 4 * 30 + x % 4), first.at(x / 4, 30)) << x;
    }
    browser->click("Heat map");
    EXPECT_EQ(browser->value_of("one('.window img').src"),
              browser->value_of("data.clips[0].viewer.frames[0].encodes[0].rendering.heatMap"));

    browser->click("Heat map");
    browser->click("1×");
    browser->resize(1100, 900, 2);
    EXPECT_EQ(on_screen().width, first.width) << "on a dense screen";
}

TEST_F(Page, IsWorkedByKeyboard) {
    open_two_faulty_encodes();
    browser->value_of("window.reached = new Set(); "
                      "addEventListener('focusin', ({target}) => reached.add(target))");
    for (int presses = browser->value_of("all('button, select, [tabindex]').length"); presses > 0;
         --presses) {
        browser->press("Tab");
    }
    EXPECT_EQ(browser->value_of("all('.chart, .stage, .divider').map((part) => reached.has(part))"),
              Json(std::vector(6, true)));

    browser->focus(".over-time .chart");
    for (const char* key : {"End", "ArrowLeft"}) {
        browser->press(key);
    }
    EXPECT_EQ(browser->text_of(".over-time .readout"), "Frame 98 at 0:03.92");
    browser->focus(".rate .chart");
    browser->press("ArrowRight");
    EXPECT_THAT(browser->text_of(".rate .readout"), StartsWith("a.mp4"));

    const int opening = viewed_frame();
    browser->focus(".stage");
    browser->press(browser->value_of("one('.frames button').ariaPressed") == "true" ? "." : ",");
    EXPECT_NE(viewed_frame(), opening);
    for (const char* key : {" ", "3"}) {
        browser->press(key);
    }
    EXPECT_EQ(on_screen().barcode(), viewed_frame());
    for (const char* key : {"+", "+", "ArrowRight"}) {
        browser->press(key);
    }
    const double left = browser->value_of("one('.window img').offsetLeft");
    browser->press("ArrowLeft");
    EXPECT_EQ(browser->value_of("one('.window img').offsetLeft"), left + 60);
}

TEST_F(Page, FitsAPhoneAndADesktopWhateverTheNames) {
    open_groups_with_long_names();
    for (const int width : {1200, 700, 390}) {
        browser->resize(width, 800);
        EXPECT_EQ(browser->value_of(overflowing), Json::array()) << width;
        EXPECT_EQ(browser->value_of(overprinted), Json::array()) << width;
        EXPECT_LE(browser->value_of("document.documentElement.scrollWidth"), width);
    }
    EXPECT_GT(browser->value_of("one('td.chief').offsetWidth"), 0);
}

TEST_F(Page, FitsA4WhenPrinted) {
    open_groups_with_long_names();
    // This runs after the page's own listener, and sees what goes to the printer.
    browser->value_of(std::string(R"js(addEventListener("beforeprint", () => (window.printed =
        [one("main").offsetWidth, all(".window img").length, )js") +
                      overflowing + "]))");
    browser->call("Page.printToPDF", {{"paperWidth", 8.27}, {"paperHeight", 11.69}});
    const Json printed = browser->value_of("printed");
    EXPECT_LE(printed[0], (210 - 2 * 12) / 25.4 * 96);
    EXPECT_EQ(printed[1], 5) << "three pictures and two heat maps";
    EXPECT_EQ(printed[2], Json::array());
    EXPECT_GT(browser->value_of("one('canvas').offsetWidth"), 1100) << "and back";
}

TEST_F(Page, NamesTheRightFrameOfALongVideo) {
    open(made_up_study(1, 6000, [](int, int64_t frame) { return frame == 4001 ? 10 : 80; }));
    browser->hover(".over-time .u-over", 4001.0 / 6000);
    EXPECT_THAT(browser->text_of(".over-time .readout"), StartsWith("Frames 3999 to 4001"));
    EXPECT_THAT(browser->text_of(".over-time .legend"), HasSubstr("lowest 10.00 on frame 4001"));
    EXPECT_THAT(browser->text_of(".encodes tbody"), HasSubstr("10.004001"));
}

TEST_F(Page, NumbersAFrameAlikeEverywhere) {
    make("ff -ss 0.8 -i coded.mkv -vf \"framestep=2,drawbox=8:32:40:40:t=fill:enable='eq(n,39)'\" "
         "$lossless e.mp4");
    browser->open(report_of("coded.mkv e.mp4 --offset 20"));
    browser->focus(".over-time .chart");
    browser->press("End");
    EXPECT_EQ(browser->text_of(".over-time .readout"), "Frame 98 at 0:03.12");
    EXPECT_EQ(browser->text_of(".frame-name b"), "Frame 98 at 0:03.12");
    EXPECT_EQ(browser->text_of(".encodes .link"), "98");
    EXPECT_THAT(browser->text_of(".stage"), HasSubstr("its frame 39"));
}

TEST_F(Page, DrawsNoLineWhereNothingWasScored) {
    Study study = made_up_study(2, 101, [](int encode, int64_t) { return 50 + 10 * encode; });
    for (Encode& encode : study.encodes) {
        std::erase_if(encode.samples, [](const Sample& sample) {
            return sample.frame / 20 == 2 || (sample.score > 55 && sample.frame % 2 == 1);
        });
    }
    open(study);
    // How many pixels of a column are coloured, as no grid line is.
    const auto inked = [&](const std::string& section, int frame) {
        return browser->value_of("const section = " + to_text(section) +
                                 ", share = " + std::to_string(frame / 100.0) + R"js(;
            const { offsetLeft, offsetWidth, offsetHeight } = one(section + " .u-over");
            const { data } = one(section + " canvas").getContext("2d")
              .getImageData(offsetLeft + share * offsetWidth, 0, 1, offsetHeight + 10);
            const isInk = (y) => data[4 * y + 3] > 100 && Math.min(...data.slice(4 * y, 4 * y + 3)) < 150;
            [...Array(offsetHeight + 10).keys()].filter((y) => isInk(y) && !isInk(y - 1)).length)js");
    };
    EXPECT_EQ(inked(".over-time", 21), 2) << "half the rate is no gap";
    EXPECT_EQ(inked(".over-time", 51), 0);
    EXPECT_EQ(inked(".head-to-head", 21), 1);
    EXPECT_EQ(inked(".head-to-head", 51), 0);
}

TEST_F(Page, KeepsBothChartsZoomWhenAPairIsChosen) {
    open(made_up_study(3, 101, [](int encode, int64_t frame) { return 10 * encode + frame % 7; }));
    browser->drag(".over-time .u-over", 0.2, 0.4);
    browser->click("−20.00");
    EXPECT_EQ(browser->text_of(".figures strong"), "−20.00");
    for (const std::string section : {".over-time", ".head-to-head"}) {
        browser->hover(section + " .u-over", 0.5);
        EXPECT_THAT(browser->text_of(section + " .readout"), StartsWith("Frame 30 ")) << section;
    }
    EXPECT_THAT(browser->text_of(".head-to-head .readout"), HasSubstr("−20.00"));
}

TEST_F(Page, FollowsADarkThemeButPrintsLight) {
    open(made_up_study(1, 30, [](int, int64_t frame) { return frame; }));
    const auto greys = [&] {
        const Rgba chart = Rgba::of_text(browser->screenshot(".chart"));
        int least = 255;
        int most = 0;
        for (int y = 0; y < chart.height; ++y) {
            for (int x = 0; x < 50; ++x) {
                least = std::min(least, chart.at(x, y));
                most = std::max(most, chart.at(x, y));
            }
        }
        EXPECT_GT(most - least, 110) << "the axis can be read";
        return chart.at(0, 0);
    };
    EXPECT_EQ(greys(), 255);
    browser->call(
        "Emulation.setEmulatedMedia",
        {{"features", Json::array({{{"name", "prefers-color-scheme"}, {"value", "dark"}}})}});
    EXPECT_LT(greys(), 40);
    browser->click("Light / dark");
    EXPECT_EQ(greys(), 255);
    browser->click("Light / dark");
    browser->value_of("dispatchEvent(new Event('beforeprint'))");
    EXPECT_EQ(greys(), 255);
}

TEST_F(Page, ShowsTransparency) {
    make("ff -f lavfi -i \"color=red:s=64x64,format=gbrap,geq=r=255:g=0:b=0:a='255*gt(X,40)'\" "
         "-frames:v 1 r.png");
    browser->open(report_of("r.png r.png"));
    browser->click("1×");
    browser->click("Flip");
    const Rgba checked = on_screen();
    EXPECT_GT(std::abs(checked.at(4, 4) - checked.at(12, 4)), 30);
    EXPECT_EQ(checked.at(50, 4), 0);
    browser->click("Dark");
    EXPECT_EQ(on_screen().at(4, 4), 26) << "the metric's background of 0.1";
}

TEST_F(Page, LosesOnlyTheMissingFilesPictures) {
    make("ff -i coded.mkv $lossy a.mp4; cp a.mp4 b.mp4");
    report_of("coded.mkv a.mp4 b.mp4");
    for (const auto& [file, pictures] : {std::pair("a.mp4", 2), {"coded.mkv", 1}}) {
        std::filesystem::remove(folder / file);
        open(logged_study());
        browser->click("Side by side");
        EXPECT_EQ(browser->value_of("all('.window img').length"), pictures);
        EXPECT_THAT(browser->text_of(".viewer .notes"), HasSubstr(file));
        EXPECT_EQ(on_screen().barcode(), viewed_frame());
    }
}

TEST_F(Page, OfAStudyLeadsWithTheTotals) {
    std::vector<Study> clips;
    for (const char* label : {"a", "b", "c", "d", "<i>e"}) {
        clips.push_back(made_up_ladder(label));
    }
    browser->resize(390, 800);
    browser->open(html_report(clips).html);
    EXPECT_EQ(browser->text_of("h1"),
              "newest needs 36.0% fewer bits than old for the same score, over " +
                  std::to_string(clips.size()) + " clips");
    EXPECT_EQ(browser->text_of(".rates tbody tr"), "All clips−20.0%−36.0%");
    EXPECT_EQ(browser->text_of(".times tbody tr:last-child"), "newest6060.0180");
    EXPECT_THAT(browser->text_of(".switches"), HasSubstr("360p → 720p"));
    EXPECT_EQ(browser->value_of("one('.legend').querySelectorAll('button').length"), 2);

    EXPECT_EQ(browser->value_of("all('.rate').length"), 4);
    browser->click("<i>e");
    EXPECT_EQ(browser->value_of("all('.rate').length"), 5);
    EXPECT_EQ(browser->value_of(overflowing), Json::array());
}

} // namespace
} // namespace s2vk::test
