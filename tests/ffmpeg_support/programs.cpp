#include "ffmpeg_support/programs.hpp"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <sys/file.h>

namespace s2vk::test {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// One at a time across all tests: a tool's first run unpacks it into a shared cache.
std::string run_outside_tool(const char* name, const Arguments& arguments = {}) {
    const std::string tool = std::filesystem::path(variable("S2VK_TEST_TOOLS")) / name;
    const std::unique_ptr<FILE, int (*)(FILE*)> lock(std::fopen(tool.c_str(), "re"), std::fclose);
    if (!lock || flock(fileno(lock.get()), LOCK_EX) != 0) {
        throw std::runtime_error("cannot open and lock " + tool);
    }
    return run_checked(join({{tool}, arguments})).out;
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

bool have_outside_tools() {
    if (!variable("S2VK_TEST_TOOLS").empty()) {
        return true;
    }
    if (!variable("CI").empty()) {
        throw std::runtime_error("CI needs S2VK_TEST_TOOLS, the folder of the outside tools");
    }
    return false;
}

double libjxl_score(const std::string& reference, const std::string& distorted) {
    return std::stod(run_outside_tool("ssimulacra2-reference", {reference, distorted}));
}

std::filesystem::path real_media() {
    const std::string printed = run_outside_tool("real-media");
    return printed.substr(0, printed.find('\n'));
}

} // namespace s2vk::test
