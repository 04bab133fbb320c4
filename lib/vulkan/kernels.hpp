#pragma once

#include <vector>

#include "base/thread_pool.hpp"
#include "vulkan/convert_record.hpp"
#include "vulkan/kernel.hpp"

namespace s2vk::vulkan {

/// The pipelines for a workload. Sizes are arguments, so they also serve a crop of it that has
/// as many scales: the self-check tries the very code that will score.
struct Kernels {
    Kernels(const Device& device, const PipelineCache& cache, const Workload& workload,
            const Variant& how, ThreadPool& pool);

    Variant variant;
    std::vector<Spans> spans;     ///< By input.
    std::vector<Kernel> converts; ///< By input, where the device converts.
    Kernel checkpoints;
    std::array<Kernel, kind_count> strips; ///< By kind, where the plan has it.
};

} // namespace s2vk::vulkan
