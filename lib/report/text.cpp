#include "report/text.hpp"

#include <array>
#include <charconv>

namespace s2vk {

std::string fixed(double value, int decimals) {
    std::array<char, 400> text; // the largest double has 309 digits
    const auto written = std::to_chars(text.data(), text.data() + text.size(), value,
                                       std::chars_format::fixed, decimals);
    return {text.data(), written.ptr};
}

double as_printed(double value, int decimals) {
    const std::string text = fixed(value, decimals);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return lower;
}

} // namespace s2vk
