#include "ffmpeg_support/programs.hpp"

#include <cstdlib>
#include <stdexcept>

namespace s2vk::test {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

const Outcome& fetch_outside_tools() {
    static const Outcome fetched = run({S2VK_OUTSIDE_TOOLS}, {.timeout = std::chrono::minutes(14)});
    return fetched;
}

} // namespace

std::filesystem::path program_folder() {
    const std::string folder = variable("S2VK_BIN_DIR");
    return std::filesystem::absolute(folder.empty() ? S2VK_DEFAULT_BIN_DIR : folder);
}

Arguments ffmpeg(const Arguments& arguments) {
    return join({{program_folder() / "ffmpeg", "-hide_banner", "-nostats", "-y"}, arguments});
}

Arguments ffprobe(const Arguments& arguments) {
    return join({{program_folder() / "ffprobe", "-hide_banner"}, arguments});
}

Arguments ssimulacra2_vk(const Arguments& arguments) {
    return join({{program_folder() / "ssimulacra2-vk"}, arguments});
}

std::string why_no_outside_tools() {
    const Outcome& fetched = fetch_outside_tools();
    std::string reason = fetched.ok() ? "" : "libjxl's tool cannot be had: " + fetched.err;
    if (!reason.empty() && !variable("CI").empty()) {
        throw std::runtime_error(reason);
    }
    return reason;
}

std::filesystem::path real_media() {
    const std::string& printed = fetch_outside_tools().out;
    return printed.substr(0, printed.find('\n'));
}

Arguments outside_tool(const std::string& name, const Arguments& arguments) {
    return join({{real_media() / "bin" / name}, arguments});
}

double libjxl_score(const std::string& reference, const std::string& distorted) {
    return std::stod(run_checked(outside_tool("ssimulacra2", {reference, distorted})).out);
}

} // namespace s2vk::test
