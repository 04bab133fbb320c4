#pragma once

#include <string>

namespace s2vk {

/// The instruction set that the CPU's kernels run on, such as "AVX2".
const char* cpu_target_name();

/// Empty where the processor does not tell.
std::string processor_name();

} // namespace s2vk
