#include "platform/folders.hpp"

#include <cstdlib>

namespace s2vk::platform {

std::filesystem::path cache_folder() {
    const char* cache_home = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (cache_home != nullptr && *cache_home == '/') {
        return std::filesystem::path(cache_home) / "ssimulacra2_vk";
    }
    if (home != nullptr && *home == '/') {
        return std::filesystem::path(home) / ".cache" / "ssimulacra2_vk";
    }
    return {};
}

} // namespace s2vk::platform
