#include "vulkan/cache_file.hpp"

#include <format>
#include <fstream>
#include <iterator>
#include <random>

namespace s2vk {

CacheFile::CacheFile(const std::filesystem::path& folder, const std::string& name)
    : path_(folder.empty() ? folder : folder / name) {}

std::string CacheFile::read(size_t most_bytes) const {
    std::error_code missing;
    if (std::filesystem::file_size(path_, missing) > most_bytes) {
        return {};
    }
    std::ifstream file(path_, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

void CacheFile::write(std::string_view bytes) const {
    if (path_.empty()) {
        return;
    }
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    std::filesystem::path draft = path_;
    draft += std::format(".{:x}", std::random_device()());
    std::ofstream file(draft, std::ios::binary);
    file << bytes;
    file.close();
    if (file) {
        std::filesystem::rename(draft, path_, ignored);
    }
    std::filesystem::remove(draft, ignored);
}

} // namespace s2vk
