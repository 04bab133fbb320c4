#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "vulkan/stream.hpp"
#include "workload/workload.hpp"

namespace s2vk::bench {

using test::pair_of;

struct Case {
    std::string name;
    std::function<std::string()> measure;
};

/// Opened on first use, and shared by every case.
const vulkan::Device& device();

/// Fills a picture of input 0 or 1: from $S2VK_BENCH_FRAMES/<width>x<height>-<input>.yuv if it is
/// yuv420p and that file exists, else with slopes and noise.
void fill(const S2vkFormat& format, const S2vkBuffer& picture, int input);

std::string name_of(S2vkMode mode, Size size);

/// Seconds that the device takes for these commands: the median of several runs.
double device_seconds(const std::function<void(const vulkan::Commands&)>& record);

/// Per second.
struct Peaks {
    double float32_operations; ///< An fma is one.
    double float16_operations;
    double memory_bytes; ///< Read plus written.
    double upload_bytes;
};

const Peaks& peaks();

void add_peak_cases(std::vector<Case>& cases);
void add_pass_cases(std::vector<Case>& cases);
void add_throughput_cases(std::vector<Case>& cases);

} // namespace s2vk::bench
