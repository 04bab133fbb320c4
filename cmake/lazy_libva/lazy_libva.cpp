// Stands in for libva in the bundled FFmpeg, and opens the system's when a display is first wanted.
// A private copy of libva would not find the system's drivers, and a link to the system's would
// keep the programs from starting without one.

#include <dlfcn.h>

namespace {

int unimplemented() {
    constexpr int status_unimplemented = 0x14;
    return status_unimplemented;
}

} // namespace

// A jump leaves the arguments where they are, whatever their types.
#define FUNCTION(name)                                                                             \
    extern "C" {                                                                                   \
    [[gnu::used, gnu::visibility("hidden")]] void* name##_target =                                 \
        reinterpret_cast<void*>(unimplemented);                                                    \
    }                                                                                              \
    asm(".pushsection .text\n.globl " #name "\n.type " #name ", @function\n" #name ": jmp *" #name \
        "_target(%rip)\n.popsection");
#include "functions.inc"
#undef FUNCTION

namespace {

using GetDisplay = void* (*)(int descriptor);

GetDisplay open_system_libva() {
    void* library = dlopen("libva-drm.so.2", RTLD_NOW);
    if (library == nullptr) {
        return nullptr;
    }
    const auto bind = [library](void*& target, const char* name) {
        if (void* found = dlsym(library, name)) {
            target = found;
        }
    };
    // Before version 2.21 there is only the call without the last argument, which is a hint.
    bind(vaMapBuffer2_target, "vaMapBuffer");
#define FUNCTION(name) bind(name##_target, #name);
#include "functions.inc"
#undef FUNCTION
    return reinterpret_cast<GetDisplay>(dlsym(library, "vaGetDisplayDRM"));
}

} // namespace

/// Every other call needs the display that this gives.
extern "C" void* vaGetDisplayDRM(int descriptor) {
    static const GetDisplay get_display = open_system_libva();
    return get_display != nullptr ? get_display(descriptor) : nullptr;
}
