#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace s2vk {

/// A file that is only worth having: one that cannot be read or written is no error.
class CacheFile {
public:
    /// With an empty `folder` there is no file.
    CacheFile(const std::filesystem::path& folder, const std::string& name);

    /// Empty where it is missing or larger than `most_bytes`.
    [[nodiscard]] std::string read(size_t most_bytes) const;

    /// No other process reads half of it.
    void write(std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

} // namespace s2vk
