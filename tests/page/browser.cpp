#include "page/browser.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace s2vk::test {
namespace {

/// Chromium takes calls on descriptor 3, and answers on 4.
Arguments chromium(const TempFolder& folder) {
    if (mkfifo((folder / "answers").c_str(), S_IRUSR | S_IWUSR) != 0) {
        throw std::system_error(errno, std::generic_category(), "mkfifo");
    }
    Arguments arguments{"sh",
                        "-c",
                        R"(exec 3<&0 4>"$0" && exec chromium "$@")",
                        folder / "answers",
                        "--headless",
                        "--remote-debugging-pipe",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-startup-window",
                        "--force-color-profile=srgb",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--user-data-dir=" + folder / "profile"};
    if (geteuid() == 0) {
        arguments.emplace_back("--no-sandbox");
    }
    return arguments;
}

std::string element(const std::string& selector) {
    return "one(" + to_text(selector) + ")";
}

} // namespace

Browser::Browser()
    : process_(chromium(folder_), {.environment = {{"LD_LIBRARY_PATH", {}}}}),
      answers_(folder_ / "answers") {
    const Json tab = call("Target.createTarget", {{"url", "about:blank"}});
    session_ = call("Target.attachToTarget", {{"targetId", tab["targetId"]}, {"flatten", true}})
                   .at("sessionId");
    call("Runtime.enable");
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    resize(1200, 900);
}

Json Browser::call(const std::string& method, const Json& parameters) {
    Json message = {{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) {
        message["sessionId"] = session_;
    }
    process_.send(to_text(message) + '\0');
    for (std::string text; std::getline(answers_, text, '\0');) {
        const Json answer = Json::parse(text);
        if (answer.contains("error") || answer.value("method", "") == "Runtime.exceptionThrown" ||
            answer.contains("/result/exceptionDetails"_json_pointer)) {
            throw std::runtime_error(to_text(message) + " gave " + text);
        }
        if (answer.value("id", 0) == calls_) {
            return answer.at("result");
        }
    }
    throw std::runtime_error("Chromium has ended: " + process_.wait().err);
}

void Browser::open(const std::string& html) {
    const std::string path = folder_ / (std::to_string(calls_) + ".html");
    write_file(path, html);
    call("Page.navigate", {{"url", "file://" + path}});
    value_of("document.readyState == 'complete' || new Promise((loaded) => (onload = loaded))");
}

void Browser::resize(int width, int height, double pixel_ratio) {
    call("Emulation.setDeviceMetricsOverride", {{"width", width},
                                                {"height", height},
                                                {"deviceScaleFactor", pixel_ratio},
                                                {"mobile", false}});
}

Json Browser::value_of(const std::string& script) {
    const auto evaluate = [this](const std::string& expression) {
        return call("Runtime.evaluate",
                    {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}})
            .at("result")
            .value("value", Json());
    };
    evaluate("new Promise(requestAnimationFrame)");
    return evaluate(R"js({
        const all = (selector) => [...document.querySelectorAll(selector)];
        const one = (selector) => document.querySelector(selector);)js" +
                    script + "}");
}

std::string Browser::text_of(const std::string& selector) {
    return value_of(element(selector) + ".textContent");
}

void Browser::press(const std::string& key) {
    const std::map<std::string, int> codes{{"Tab", 9}, {"Enter", 13}};
    for (const char* type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             {{"type", type},
              {"key", key},
              {"text", key == "Enter" ? "\r" : ""},
              {"windowsVirtualKeyCode", codes.contains(key) ? codes.at(key) : 0}});
    }
}

void Browser::focus(const std::string& selector) {
    value_of(element(selector) + ".focus()");
}

void Browser::click(const std::string& text) {
    value_of("all('button').find((each) => each.textContent == " + to_text(text) + ").click()");
}

Json Browser::box_of(const std::string& selector) {
    value_of(element(selector) + ".scrollIntoView({block: 'center'})");
    return value_of("({..." + element(selector) + ".getBoundingClientRect().toJSON(), scrollY})");
}

void Browser::mouse(const std::string& type, const Json& box, double place, int buttons) {
    call("Input.dispatchMouseEvent",
         {{"type", type},
          {"x", box["x"].get<double>() + place * box["width"].get<double>()},
          {"y", box["y"].get<double>() + box["height"].get<double>() / 2},
          {"button", type == "mouseMoved" && buttons == 0 ? "none" : "left"},
          {"buttons", buttons},
          {"clickCount", 1}});
}

void Browser::hover(const std::string& selector, double place) {
    mouse("mouseMoved", box_of(selector), place, 0);
}

void Browser::drag(const std::string& selector, double from, double to) {
    const Json box = box_of(selector);
    mouse("mouseMoved", box, from, 0);
    mouse("mousePressed", box, from, 1);
    mouse("mouseMoved", box, to, 1);
    mouse("mouseReleased", box, to, 0);
}

std::string Browser::screenshot(const std::string& selector) {
    value_of("Promise.all(all('img').map((image) => image.decode()))");
    const Json box = box_of(selector);
    const Json clip = {{"x", std::round(box["x"].get<double>())},
                       {"y", std::round(box["y"].get<double>() + box["scrollY"].get<double>())},
                       {"width", box["width"]},
                       {"height", box["height"]},
                       {"scale", 1}};
    return call("Page.captureScreenshot", {{"format", "webp"}, {"quality", 100}, {"clip", clip}})
        .at("data");
}

} // namespace s2vk::test
