#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>

#include "bench/bench.hpp"
#include "vulkan/buffer.hpp"
#include "vulkan/kernel.hpp"
#include "vulkan/stopwatch.hpp"

namespace s2vk::bench {
namespace {

using namespace vulkan;

// clang-format off
constexpr uint32_t peak_float32[] = {
#include "peak_float32.inc"
};
constexpr uint32_t peak_float16[] = {
#include "peak_float16.inc"
};
constexpr uint32_t peak_memory[] = {
#include "peak_memory.inc"
};
// clang-format on

double arithmetic_rate(std::span<const uint32_t> code) {
    constexpr uint32_t threads_per_group = 128;
    constexpr double operations_per_round = 8 * 16 * 2;
    const uint32_t groups = device().summary().is_real_gpu ? 16384 : 64;
    const Buffer results(device(), sizeof(float) * 2 * groups * threads_per_group, Memory::device);
    const struct {
        vk::DeviceAddress results;
        float factor;
        uint32_t rounds;
    } arguments{results.address(), 0.5F, 128};
    const Kernel kernel(device(), PipelineCache(device()), code, {});
    return operations_per_round * arguments.rounds * groups * threads_per_group /
           device_seconds([&](const Commands& commands) {
               kernel.dispatch(commands, arguments, {groups, 1, 1});
           });
}

constexpr size_t probe_bytes = 256 << 20;

double memory_rate() {
    constexpr size_t bytes_per_group = 256 * 16;
    const Buffer from(device(), probe_bytes, Memory::device);
    const Buffer to(device(), probe_bytes, Memory::device);
    const Kernel kernel(device(), PipelineCache(device()), peak_memory, {});
    return 2 * probe_bytes / device_seconds([&](const Commands& commands) {
               kernel.dispatch(commands, std::array{from.address(), to.address()},
                               {256, probe_bytes / bytes_per_group / 256, 1});
           });
}

/// By the host's clock: a transfer queue may have no timestamps.
double upload_rate() {
    const Buffer from(device(), probe_bytes, Memory::host);
    const Buffer to(device(), probe_bytes, Memory::device);
    std::fill_n(from.data(), probe_bytes, std::byte{1});
    Stream stream(device(), device().transfer_family());
    double best = 0;
    for (int run = 0; run < 8; ++run) {
        const auto start = std::chrono::steady_clock::now();
        stream.wait(stream.submit(
            [&](const Commands& commands) { copy(commands, from, to, probe_bytes); }));
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        best = std::max(best, probe_bytes / took.count());
    }
    return best;
}

} // namespace

double device_seconds(const std::function<void(const Commands&)>& record) {
    const uint32_t runs = device().summary().is_real_gpu ? 15 : 1;
    std::vector<Stopwatch> stopwatches;
    Stream stream(device(), device().compute_family());
    stream.wait(stream.submit([&](const Commands& commands) {
        for (uint32_t run = 0; run <= runs; ++run) {
            const Stopwatch& stopwatch = stopwatches.emplace_back(device());
            stopwatch.start(commands);
            record(commands);
            barrier(commands);
            stopwatch.stop(commands);
        }
    }));
    std::vector<double> seconds;
    for (uint32_t run = 1; run <= runs; ++run) { // the first only warms up
        const auto took = stopwatches[run].read();
        seconds.push_back(took ? took->count() : NAN);
    }
    std::ranges::sort(seconds);
    return seconds[runs / 2];
}

const Peaks& peaks() {
    static const Peaks measured{arithmetic_rate(peak_float32),
                                device().has_float16() ? arithmetic_rate(peak_float16) : 0,
                                memory_rate(), upload_rate()};
    return measured;
}

void add_peak_cases(std::vector<Case>& cases) {
    cases.push_back({"peaks", [] {
                         return std::format("{}: float32 {:.2f} T fma/s, float16 {:.2f} T fma/s, "
                                            "memory {:.0f} GB/s, upload {:.1f} GB/s",
                                            device().summary().name,
                                            peaks().float32_operations / 1e12,
                                            peaks().float16_operations / 1e12,
                                            peaks().memory_bytes / 1e9, peaks().upload_bytes / 1e9);
                     }});
}

} // namespace s2vk::bench
