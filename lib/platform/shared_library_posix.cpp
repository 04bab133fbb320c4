#include "platform/shared_library.hpp"

#include <stdexcept>

#include <dlfcn.h>

namespace s2vk::platform {

const char* const vulkan_loader_name = "libvulkan.so.1";

void* load_symbol(const std::string& library, const char* name) {
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* symbol = handle != nullptr ? dlsym(handle, name) : nullptr;
    if (symbol == nullptr) {
        throw std::runtime_error(dlerror());
    }
    return symbol;
}

} // namespace s2vk::platform
