#include "wording.hpp"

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

void tell(const std::string& line) {
    std::cerr << line + "\n";
}

} // namespace s2vk
