#pragma once

#include "vulkan/kernels.hpp"

namespace s2vk {

enum class Verdict { agrees, xyb_differs, sums_differ };

/// Runs the kernels on one submission of host pictures, and the CPU beside them.
/// The XYB must be equal bit for bit, and the sums as nearly as their order allows.
Verdict compare_with_cpu(const vulkan::Device& device, const vulkan::Kernels& kernels,
                         const Workload& workload, const S2vkSubmission& submission,
                         ThreadPool& pool);

/// The same on made-up pictures that cover a small corner of the workload.
Verdict self_check(const vulkan::Device& device, const vulkan::Kernels& kernels,
                   const Workload& workload, ThreadPool& pool);

} // namespace s2vk
