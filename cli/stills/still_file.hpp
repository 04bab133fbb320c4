#pragma once

#include <filesystem>

#include "stills/readers/reader.hpp"

namespace s2vk {

/// Whether the path is a plain file that starts as one of the still formats does.
bool is_still(const std::filesystem::path& path);

/// Whether it is in a still format of which FFmpeg gives other pixels than the format's library.
bool has_own_library(const std::filesystem::path& path);

/// A picture or an animation, read by its format's own library. Errors name the file.
class StillFile {
public:
    StillFile(std::filesystem::path path, int threads);

    [[nodiscard]] bool is_animated() const { return reader_->is_animated(); }

    /// A file has at least one.
    Still first();
    std::optional<Still> next();

private:
    template <class Read> auto naming_the_file(const Read& read) const;

    std::filesystem::path path_;
    std::vector<uint8_t> bytes_;
    std::unique_ptr<StillReader> reader_;
};

} // namespace s2vk
