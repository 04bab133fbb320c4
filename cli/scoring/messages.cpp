#include "scoring/messages.hpp"

namespace s2vk {
namespace {

constexpr std::string_view filter_prefix = "[Parsed_ssimulacra2_vk";

/// Turns "[h264 @ 0x5581] [error] text" into "[h264] [error] text", and drops the filter's name.
std::string without_addresses(std::string_view line) {
    std::string text;
    while (line.starts_with('[')) {
        const size_t end = line.find("] ");
        const size_t address = line.substr(0, end).find(" @ 0x");
        if (end == std::string_view::npos || address == std::string_view::npos) {
            break;
        }
        if (!line.starts_with(filter_prefix)) {
            text.append(line.substr(0, address)).append("] ");
        }
        line.remove_prefix(end + 2);
    }
    return text.append(line);
}

/// The notes under the table give these counts with the file's name.
bool is_about_pairing(std::string_view text) {
    return text.starts_with("[warning]") && (text.find("Unpaired ") != std::string_view::npos ||
                                             text.find("Moved ") != std::string_view::npos);
}

} // namespace

void JobMessages::take(std::string_view line) {
    std::string text = without_addresses(line);
    if (filter_failed_) {
        return; // the rest is each part of ffmpeg reporting that it stops
    }
    if (line.starts_with(filter_prefix)) {
        filter_failed_ = text.starts_with("[error]");
        if (!is_about_pairing(text)) {
            console_.show(text);
        }
    } else if (in_lead_in_) {
        held_back_.push_back(std::move(text));
    } else {
        console_.show(text);
    }
}

void JobMessages::end_lead_in() {
    in_lead_in_ = false;
    held_back_.clear();
}

void JobMessages::show_held_back() {
    for (const std::string& text : held_back_) {
        console_.show(text);
    }
}

} // namespace s2vk
