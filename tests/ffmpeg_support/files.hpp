#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace s2vk::test {

/// A new folder, removed with its contents on destruction.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// The path of `name` inside the folder, ready to be an argument.
    std::string operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view contents);

/// One metric of every frame in a JSON log that has it. Throws unless the log is valid JSON.
std::vector<double> read_scores(const std::filesystem::path& log,
                                const std::string& key = "ssimulacra2");

} // namespace s2vk::test
