#include "wording.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "report/text.hpp"

namespace s2vk {

std::string clock_text(double seconds, int decimals) {
    const double rounded = as_printed(std::abs(seconds), decimals);
    const auto two_digits = [](double value, int places) {
        return (value < 10 ? "0" : "") + fixed(value, places);
    };
    const double hours = std::floor(rounded / 3600);
    const double minutes = std::floor(std::fmod(rounded, 3600) / 60);
    return (seconds < 0 ? "-" : "") +
           (hours > 0 ? fixed(hours, 0) + ":" + two_digits(minutes, 0) : fixed(minutes, 0)) + ":" +
           two_digits(std::fmod(rounded, 60), decimals);
}

std::string signed_text(double value, int decimals) {
    return (std::signbit(value) ? "" : "+") + fixed(value, decimals);
}

std::string frame_count(size_t frames) {
    return std::to_string(frames) + (frames == 1 ? " frame" : " frames");
}

std::string some_names(const std::vector<std::string>& names) {
    if (names.size() == 1) {
        return names[0];
    }
    return names[0] + " and " +
           (names.size() == 2 ? names[1] : std::to_string(names.size() - 1) + " more");
}

std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    return text;
}

void tell(const std::string& line) {
    std::cerr << line + "\n";
}

} // namespace s2vk
