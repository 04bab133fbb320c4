#include "platform/shared_library.hpp"

#include <filesystem>
#include <stdexcept>

#include <windows.h>

#include "platform/wide_text_windows.hpp"

namespace s2vk::platform {

const char* const vulkan_loader_name = "vulkan-1.dll";

void* load_symbol(const std::string& library, const char* name) {
    const std::filesystem::path path = to_wide(library);
    // A bare name is not looked for in the current folder, which may hold anything.
    const HMODULE handle =
        path.has_parent_path()
            ? LoadLibraryExW(std::filesystem::absolute(path).c_str(), nullptr,
                             LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR)
            : LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const FARPROC symbol = handle != nullptr ? GetProcAddress(handle, name) : nullptr;
    if (symbol == nullptr) {
        const DWORD cause = GetLastError();
        throw std::runtime_error(library + ": " + describe_error(cause));
    }
    return reinterpret_cast<void*>(symbol);
}

} // namespace s2vk::platform
