#include "platform/folders.hpp"

#include <cstdlib>

namespace s2vk::platform {

std::filesystem::path cache_folder() {
    const wchar_t* local_data = _wgetenv(L"LOCALAPPDATA");
    if (local_data != nullptr && std::filesystem::path(local_data).is_absolute()) {
        return std::filesystem::path(local_data) / "ssimulacra2_vk";
    }
    return {};
}

} // namespace s2vk::platform
