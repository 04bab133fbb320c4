// Preloaded, this makes a machine look as if it had no Vulkan loader.

#include <dlfcn.h>

#include <cstring>

extern "C" void* dlopen(const char* name, int flags) noexcept {
    const auto next = reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_NEXT, "dlopen"));
    const bool is_loader = name != nullptr && std::strstr(name, "libvulkan.so") != nullptr;
    return next(is_loader ? "/nonexistent/libvulkan.so.1" : name, flags);
}
