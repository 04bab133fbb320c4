#include "ffmpeg_support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include <nlohmann/json.hpp>

namespace s2vk::test {

TempFolder::TempFolder() {
    std::string name = std::filesystem::temp_directory_path() / "s2vk-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), name);
    }
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::ostringstream contents;
    contents << file.rdbuf();
    return contents.str();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << contents << std::flush)) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

std::vector<double> read_scores(const std::filesystem::path& log, const std::string& key) {
    const auto document = nlohmann::json::parse(read_file(log));
    std::vector<double> scores;
    for (const auto& frame : document.at("frames")) {
        if (frame.at("metrics").contains(key)) {
            scores.push_back(frame.at("metrics").at(key).get<double>());
        }
    }
    return scores;
}

} // namespace s2vk::test
