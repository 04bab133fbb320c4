#pragma once

#include <fstream>

#include "ffmpeg_support/programs.hpp"
#include "report/json.hpp"

namespace s2vk::test {

/// One tab of a headless Chromium, worked through the DevTools protocol. A script's error, in the
/// page or in a test, throws.
class Browser {
public:
    Browser();

    void open(const std::string& html);
    void resize(int width, int height, double pixel_ratio = 1);

    /// The value of a script's last expression, once the page has drawn what was pending. It may
    /// call one(selector) and all(selector).
    Json value_of(const std::string& script);
    std::string text_of(const std::string& selector);

    /// `key` is a KeyboardEvent's.
    void press(const std::string& key);
    void focus(const std::string& selector);
    /// Clicks the button of this text.
    void click(const std::string& text);
    /// Places are shares of the element's width, half-way down it.
    void hover(const std::string& selector, double place);
    void drag(const std::string& selector, double from, double to);

    /// The element as the screen shows it: a lossless WebP file in base 64.
    std::string screenshot(const std::string& selector);

    Json call(const std::string& method, const Json& parameters = Json::object());

private:
    Json box_of(const std::string& selector);
    void mouse(const std::string& type, const Json& box, double place, int buttons);

    TempFolder folder_;
    Process process_;
    std::ifstream answers_;
    int calls_ = 0;
    std::string session_;
};

} // namespace s2vk::test
