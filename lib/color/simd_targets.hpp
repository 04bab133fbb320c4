// Include this before any Highway header.
#pragma once

// Each target costs build time, and more would add little speed. Vectors of no fixed size (SVE,
// RVV) cannot be members of the arithmetic's structs.
#define HWY_DISABLED_TARGETS (~(HWY_SSE2 | HWY_AVX2 | HWY_AVX3 | HWY_NEON_WITHOUT_AES | HWY_EMU128))

namespace s2vk {

/// Kernels work on this many floats at a time, at most, so rows are padded to a multiple of it.
inline constexpr int row_granule = 64;

} // namespace s2vk
