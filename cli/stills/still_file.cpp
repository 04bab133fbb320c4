#include "stills/still_file.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string_view>

namespace s2vk {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr size_t telling_bytes = 128;

std::vector<uint8_t> read_start(const fs::path& path, size_t most) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::system_error(errno, std::generic_category());
    }
    std::vector<uint8_t> bytes(most);
    file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(most));
    bytes.resize(file.gcount());
    return bytes;
}

bool has_brand(std::string_view start, std::initializer_list<std::string_view> brands) {
    if (start.size() < 16 || start.substr(4, 4) != "ftyp") {
        return false;
    }
    const size_t end = std::min<size_t>(static_cast<uint8_t>(start[3]), start.size());
    for (size_t at = 8; at + 4 <= end; at += 4) {
        if (std::ranges::find(brands, start.substr(at, 4)) != brands.end()) {
            return true;
        }
    }
    return false;
}

/// Null for anything else.
OpenReader* reader_for(Bytes bytes) {
    const std::string_view start(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto starts = [&](auto... marks) { return (start.starts_with(marks) || ...); };
    if (starts("\x89PNG")) {
        return open_png;
    }
    if (starts("\xFF\xD8\xFF")) {
        return open_jpeg;
    }
    if (starts("RIFF") && start.size() > 12 && start.substr(8, 4) == "WEBP") {
        return open_webp;
    }
    if (starts("\xFF\x0A", "\0\0\0\x0CJXL "sv)) {
        return open_jxl;
    }
    if (has_brand(start, {"avif", "avis"})) {
        return open_avif;
    }
    if (has_brand(start, {"heic", "heix"}) && !has_brand(start, {"msf1"})) {
        return open_heic;
    }
    const bool is_pnm = starts("P1", "P2", "P3", "P4", "P5", "P6", "P7") && start.size() > 2 &&
                        std::isspace(bytes[2]) != 0;
    const bool is_bmp = starts("BM") && start.size() > 10 && start.substr(6, 4) == "\0\0\0\0"sv;
    return is_pnm || is_bmp || starts("GIF8", "II*\0"sv, "MM\0*"sv, "qoif") ? open_with_ffmpeg
                                                                            : nullptr;
}

OpenReader* reader_for_file(const fs::path& path) {
    // Motion JPEG starts as one picture does.
    if (path.extension() == ".mjpeg" || path.extension() == ".mjpg") {
        return nullptr;
    }
    try {
        return fs::is_regular_file(path) ? reader_for(read_start(path, telling_bytes)) : nullptr;
    } catch (const std::system_error&) {
        return nullptr;
    }
}

} // namespace

bool is_still(const fs::path& path) {
    return reader_for_file(path) != nullptr;
}

bool has_own_library(const fs::path& path) {
    OpenReader* open = reader_for_file(path);
    return open != nullptr && open != open_png && open != open_with_ffmpeg;
}

template <class Read> auto StillFile::naming_the_file(const Read& read) const {
    try {
        return read();
    } catch (const std::runtime_error& failure) {
        const std::string start = "cannot read '" + path_.string() + "': ";
        const std::string cause = failure.what();
        throw std::runtime_error(cause.starts_with(start) ? cause : start + cause);
    }
}

StillFile::StillFile(fs::path path, int threads) : path_(std::move(path)) {
    reader_ = naming_the_file([&] {
        bytes_ = read_start(path_, fs::file_size(path_));
        OpenReader* open = reader_for(bytes_);
        if (open == nullptr) {
            throw std::runtime_error("it is in none of the still formats");
        }
        return open({bytes_, path_.string(), threads});
    });
}

Still StillFile::first() {
    return naming_the_file([&] {
        std::optional<Still> picture = reader_->next();
        if (!picture) {
            throw std::runtime_error("it holds no picture");
        }
        return std::move(*picture);
    });
}

std::optional<Still> StillFile::next() {
    return naming_the_file([&] { return reader_->next(); });
}

} // namespace s2vk
