#include "vulkan/passes.hpp"

#include <format>

#include "bench/bench.hpp"
#include "color/settle.hpp"

namespace s2vk::bench {
namespace {

using namespace vulkan;

/// The least that a pass must do for one pair: its float operations, and each byte moved once.
struct Cost {
    double operations = 0;
    double bytes = 0;
};

struct Costs {
    Cost convert;
    Cost checkpoints;
    std::array<Cost, kind_count> strips;
};

Costs costs_of(const Workload& workload, const Footprint& footprint) {
    // Operations per pixel, counted in lib/arithmetic for yuv420p.
    constexpr double to_linear = 58;
    constexpr double row_state = 49;
    constexpr std::array<double, kind_count> blurs_and_maps{160, 98, 48};
    const double to_xyb = workload.plan.fast() ? 33 : 79;

    const Size size = workload.plan.size;
    Costs costs;
    costs.convert = {2.0 * size.width * size.height * (to_linear + to_xyb * 4 / 3),
                     static_cast<double>(footprint.input_bytes + footprint.image_bytes)};
    for (size_t p = 0; p < workload.plan.planes.size(); ++p) {
        const PlanePlan& plane = workload.plan.planes[p];
        const double pixels = static_cast<double>(plane.size.width) * plane.size.height;
        const uint kind = kind_of(workload.plan, plane);
        costs.strips[kind].operations += pixels * blurs_and_maps[kind];
        costs.strips[kind].bytes += 2 * pixels * (footprint.image.planes[p].narrow ? 2 : 4);
        costs.checkpoints.operations += kind == kind_recursion ? pixels * row_state : 0;
    }
    costs.strips[kind_recursion].bytes += static_cast<double>(footprint.checkpoint_bytes);
    costs.checkpoints.bytes = costs.strips[kind_recursion].bytes;
    return costs;
}

std::string time_passes(S2vkMode mode, Size size, int batch_size) {
    S2vkSettings settings = s2vk_default_settings();
    settings.mode = mode;
    const S2vkFormat format = s2vk_default_format(S2VK_LAYOUT_YUV420P, size.width, size.height);
    const Workload workload = make_workload(
        settle(pair_of(format, format), [](S2vkSeverity, const std::string&) {}), settings);
    ThreadPool pool(4);
    const Variant variant{.storage =
                              device().has_16bit_storage() ? Storage::bits16 : Storage::packed};
    const Kernels kernels(device(), PipelineCache(device()), workload, variant, pool);
    const Footprint footprint(workload, variant);
    const Passes passes(device(), kernels, workload, footprint, batch_size);
    const BatchMemory batch(device(), footprint, batch_size);

    const Buffer staging(device(), footprint.input_bytes, Memory::host);
    for (int input = 0; input < 2; ++input) {
        fill(format,
             footprint.pictures[input].view(staging.data() + footprint.picture_offsets[input]),
             input);
    }
    Stream(device(), device().compute_family()).submit([&](const Commands& commands) {
        for (int slot = 0; slot < batch_size; ++slot) {
            commands.copyBuffer(staging.handle(), batch.input.handle(),
                                vk::BufferCopy{0, slot * staging.size(), staging.size()});
        }
        passes.prepare(commands);
    });

    const double all =
        device_seconds([&](const Commands& commands) { passes.run(commands, batch, batch_size); });
    std::string report =
        std::format("{:.1f} us a pair, score {:.6f}", 1e6 * all / batch_size,
                    score(workload.plan, passes.read(batch, batch_size - 1)[0].sums[0]).score);
    const auto add = [&](const char* name, const Cost& cost, auto pass, auto... kind) {
        if (cost.operations == 0) {
            return;
        }
        const double seconds = device_seconds([&](const Commands& commands) {
                                   (passes.*pass)(commands, batch, batch_size, Slice{}, kind...);
                               }) /
                               batch_size;
        report += std::format(
            "\n    {:12}{:7.1f} us {:6.1f} MB {:3.0f}% of memory {:3.0f}% of float32", name,
            1e6 * seconds, cost.bytes / 1e6, 100 * cost.bytes / seconds / peaks().memory_bytes,
            100 * cost.operations / seconds / peaks().float32_operations);
    };
    const Costs costs = costs_of(workload, footprint);
    add("convert", costs.convert, &Passes::convert);
    add("checkpoints", costs.checkpoints, &Passes::checkpoints);
    add("strips", costs.strips[kind_recursion], &Passes::strips, kind_recursion);
    add("edge strips", costs.strips[kind_edges], &Passes::strips, kind_edges);
    add("fast strips", costs.strips[kind_fast], &Passes::strips, kind_fast);
    return report;
}

} // namespace

void add_pass_cases(std::vector<Case>& cases) {
    for (const S2vkMode mode : {S2VK_MODE_REFERENCE, S2VK_MODE_FAST}) {
        for (const auto& [size, batch] : {std::pair{Size{576, 324}, 64},
                                          {Size{1920, 1080}, 1},
                                          {Size{1920, 1080}, 17},
                                          {Size{3840, 2160}, 4}}) {
            cases.push_back({std::format("passes/{}/{}", name_of(mode, size), batch),
                             [=] { return time_passes(mode, size, batch); }});
        }
    }
}

} // namespace s2vk::bench
