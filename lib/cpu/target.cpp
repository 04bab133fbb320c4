#include "cpu/target.hpp"

#include "color/simd_targets.hpp"

#include <hwy/targets.h>
#include <hwy/timer.h>

namespace s2vk {

const char* cpu_target_name() {
    // Highway gives better targets lower bits.
    const int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    const int64_t best = targets & -targets;
    return best == HWY_AVX3               ? "AVX-512"
           : best == HWY_NEON_WITHOUT_AES ? "NEON"
                                          : hwy::TargetName(best);
}

std::string processor_name() {
    char name[100]{};
    return hwy::platform::GetCpuString(name) ? name : "";
}

} // namespace s2vk
