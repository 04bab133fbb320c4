#include "ffmpeg/commands.hpp"

#include <filesystem>

namespace s2vk {
namespace {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        if (std::string_view("\\':=[],; \t\r\n").find(letter) != std::string_view::npos) {
            result += '\\';
        }
        result += letter;
    }
    return result;
}

} // namespace

std::string bundled_program(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Arguments ffmpeg_command(const std::string& log_level) {
    return {bundled_program("ffmpeg"), "-hide_banner", "-nostdin", "-nostats", "-v", log_level};
}

std::string filter_text(const std::string& name, const FilterOptions& options) {
    std::string filter = name;
    char separator = '=';
    for (const auto& [key, value] : options) {
        // Once for the parser of the graph, and once for that of the filter's options.
        filter += separator + key + "=" + escaped(escaped(value));
        separator = ':';
    }
    return filter;
}

} // namespace s2vk
