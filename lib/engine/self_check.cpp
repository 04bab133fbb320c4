#include "engine/self_check.hpp"

#include <algorithm>
#include <cmath>

#include "cpu/pair_scorer.hpp"
#include "vulkan/passes.hpp"
#include "vulkan/stager.hpp"
#include "workload/trial.hpp"

namespace s2vk {
namespace {

using namespace vulkan;

bool is_near(double value, double expected, double share, double slack = 0) {
    return std::abs(value - expected) <= share * std::abs(expected) + slack;
}

/// A split fma moves the structure sums by a thousand times this share.
bool sums_agree(const Plan& plan, std::span<const PlaneSums> device,
                std::span<const PlaneSums> host) {
    constexpr double share = 4e-6;
    for (size_t p = 0; p < plan.planes.size(); ++p) {
        const PlanePlan& plane = plan.planes[p];
        const double area = static_cast<double>(plane.size.width) * plane.size.height;
        // 16-bit storage moves the FIR's edges, and the fast mode is promised to no last digit.
        const double slack = plane.blur == Blur::fir ? (plan.fast() ? 1e-6 : 2e-4) : 1e-12;
        for (int map = 0; map < map_count; ++map) {
            const auto norm = [&](const PlaneSums& sums) {
                return std::sqrt(std::sqrt(sums.fourth[map] / area));
            };
            if ((plane.weights.mean[map] > 0 &&
                 !is_near(device[p].first[map] / area, host[p].first[map] / area, share, slack)) ||
                (plane.weights.fourth[map] > 0 &&
                 !is_near(norm(device[p]), norm(host[p]), share, slack))) {
                return false;
            }
        }
    }
    return true;
}

/// The bytes that the variant would upload.
Buffer stage(const Device& device, const Workload& workload, const Variant& variant,
             const S2vkSubmission& submission, ThreadPool& pool) {
    const Footprint footprint(workload, variant);
    Buffer staging;
    std::vector<Upload> uploads;
    Stager stager(device, workload, footprint, variant.converts, pool);
    stager.stage(submission, staging, 0, uploads);
    stager.wait_for(stager.start());
    return staging;
}

} // namespace

Verdict compare_with_cpu(const Device& device, const Kernels& kernels, const Workload& workload,
                         const S2vkSubmission& submission, ThreadPool& pool) {
    const Footprint footprint(workload, kernels.variant);
    const Passes passes(device, kernels, workload, footprint, 1);
    const BatchMemory batch(device, footprint, 1);
    const Buffer device_xyb(device, footprint.image_bytes, Memory::host);
    const Buffer staging = stage(device, workload, kernels.variant, submission, pool);

    Stream stream(device, device.compute_family());
    stream.wait(stream.submit([&](const Commands& commands) {
        copy(commands, staging, batch.input, staging.size());
        passes.prepare(commands);
        passes.run(commands, batch, 1);
        if (kernels.variant.converts) {
            copy(commands, passes.images(), device_xyb, device_xyb.size());
            barrier(commands);
        }
    }));

    if (kernels.variant.converts) {
        const Buffer host_xyb =
            stage(device, workload, {.converts = false, .storage = kernels.variant.storage},
                  submission, pool);
        if (!std::equal(host_xyb.data(), host_xyb.data() + host_xyb.size(), device_xyb.data())) {
            return Verdict::xyb_differs;
        }
    }

    std::vector<Source> sources;
    sources.reserve(workload.input_count());
    for (int input = 0; input < workload.input_count(); ++input) {
        sources.push_back({&workload.conversions[input], &picture_of(submission, input)});
    }
    const std::vector<Measurement> measured = passes.read(batch, 0);
    PairScorer scorer;
    for (size_t view = 0; view < measured.size(); ++view) {
        const auto expected = scorer.compare(
            workload.plan, sources[0], std::span(sources).subspan(1), workload.backgrounds[view]);
        for (size_t input = 0; input < expected.size(); ++input) {
            if (!sums_agree(workload.plan, measured[view].sums[input], expected[input])) {
                return Verdict::sums_differ;
            }
        }
    }
    return Verdict::agrees;
}

Verdict self_check(const Device& device, const Kernels& kernels, const Workload& workload,
                   ThreadPool& pool) {
    const Trial trial(workload);
    return compare_with_cpu(device, kernels, trial.workload, trial.submission, pool);
}

} // namespace s2vk
