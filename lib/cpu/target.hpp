#pragma once

namespace s2vk {

/// The instruction set that the CPU's kernels run on, such as "AVX2".
const char* cpu_target_name();

} // namespace s2vk
