#include "report_page/page_text.hpp"

namespace s2vk {

std::string page_around(std::string_view json) {
    constexpr std::string_view page =
#include "report_page.inc"
        ;
    constexpr std::string_view marker = "REPORT_DATA";
    const size_t place = page.find(marker);
    std::string text(page.substr(0, place));
    text.reserve(page.size() + json.size());
    // With no "<" left, no name can end the script element that holds the data.
    for (const char letter : json) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    text += page.substr(place + marker.size());
    return text;
}

} // namespace s2vk
