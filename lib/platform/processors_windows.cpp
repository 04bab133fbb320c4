#include "base/processors.hpp"

#include <bit>

#include <windows.h>

namespace s2vk {

int processor_count() {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    // The masks cover only one group of 64 processors.
    return allowed != present ? std::popcount(allowed)
                              : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

} // namespace s2vk
