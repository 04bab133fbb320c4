#pragma once

#include <atomic>
#include <cstdint>

namespace s2vk::test {

/// The controls and counters of a library that stands between a program and the Vulkan loader.
/// For other programs, put its folder in LD_LIBRARY_PATH and set S2VK_TEST_FAIL_AT.
struct Interposer {
    bool validates = false; ///< Adds the validation layer, with its synchronisation checks.
    int fail_at = 0;        ///< This call fails, counting from 1 those that can.
    uint64_t largest_allocation = UINT64_MAX;
    float spoiled_constant = 0;  ///< Shaders get a slightly different number in its place.
    bool spares_float64 = false; ///< Leaves the emulation unspoiled.
    bool poses_as_gpu = false;

    std::atomic<int> shaders = 0;
    std::atomic<int> calls = 0;
    std::atomic<int> queue_submissions = 0;
    std::atomic<int> validation_errors = 0; ///< Objects left at destruction count too.
    std::atomic<int> live_instances = 0;
    std::atomic<const char*> failed_call = nullptr;
};

} // namespace s2vk::test
