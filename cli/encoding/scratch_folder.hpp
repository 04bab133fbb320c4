#pragma once

#include <filesystem>
#include <format>
#include <random>

namespace s2vk {

/// A new folder for unfinished files, removed with whatever is left in it. It is made beside their
/// destination, so that moving them there is one step.
class ScratchFolder {
public:
    /// Its name is `beside`'s with more added.
    explicit ScratchFolder(const std::filesystem::path& beside)
        : path_(prefix(beside) + std::format("{:08x}", std::random_device()())) {
        if (std::error_code cause; !std::filesystem::create_directory(path_, cause)) {
            throw std::system_error(cause, "cannot write '" + beside.string() + "'");
        }
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    static std::string prefix(const std::filesystem::path& beside) {
        return beside.string() + ".unfinished-";
    }

    [[nodiscard]] std::string operator/(const std::string& name) const {
        return (path_ / name).string();
    }

private:
    std::filesystem::path path_;
};

} // namespace s2vk
