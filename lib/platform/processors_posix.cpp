#include "base/processors.hpp"

#include <algorithm>
#include <thread>

#include <sched.h>

namespace s2vk {

int processor_count() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

} // namespace s2vk
