#include "vulkan/kernels.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "vulkan/schedule.hpp"

namespace s2vk::vulkan {
namespace {

// clang-format off
constexpr uint32_t convert_plain[] = {
#include "convert.inc"
};
constexpr uint32_t convert_promised[] = {
#include "convert_promised.inc"
};
constexpr uint32_t convert_16bit[] = {
#include "convert_16bit.inc"
};
constexpr uint32_t convert_16bit_promised[] = {
#include "convert_16bit_promised.inc"
};
constexpr uint32_t convert_emulated[] = {
#include "convert_emulated.inc"
};
constexpr uint32_t checkpoints_plain[] = {
#include "checkpoints.inc"
};
constexpr uint32_t checkpoints_promised[] = {
#include "checkpoints_promised.inc"
};
constexpr uint32_t checkpoints_emulated[] = {
#include "checkpoints_emulated.inc"
};
constexpr uint32_t strips_plain[] = {
#include "strips.inc"
};
constexpr uint32_t strips_promised[] = {
#include "strips_promised.inc"
};
constexpr uint32_t strips_16bit[] = {
#include "strips_16bit.inc"
};
constexpr uint32_t strips_16bit_promised[] = {
#include "strips_16bit_promised.inc"
};
constexpr uint32_t strips_emulated[] = {
#include "strips_emulated.inc"
};
// clang-format on

using Code = std::span<const uint32_t>;

/// A shader's builds, by Fma. The emulation has none for 16-bit storage.
struct Builds {
    std::array<Code, 3> packed;
    std::array<Code, 3> with_16bit;

    [[nodiscard]] Code choose(const Variant& variant) const {
        return (variant.storage == Storage::bits16 ? with_16bit
                                                   : packed)[static_cast<int>(variant.fma)];
    }
};

constexpr Builds convert_builds{{convert_plain, convert_promised, convert_emulated},
                                {convert_16bit, convert_16bit_promised, convert_emulated}};
constexpr Builds checkpoints_builds{
    {checkpoints_plain, checkpoints_promised, checkpoints_emulated},
    {checkpoints_plain, checkpoints_promised, checkpoints_emulated}};
constexpr Builds strips_builds{{strips_plain, strips_promised, strips_emulated},
                               {strips_16bit, strips_16bit_promised, strips_emulated}};

Constants convert_constants(const Conversion& conversion, const Spans& spans, const Plan& plan,
                            const ImageLayout& layout) {
    uint wanted = 0;
    uint narrow = 0;
    for (size_t p = 0; p < plan.planes.size(); ++p) {
        const uint bit = 1U << (plan.planes[p].scale * channel_count + plan.planes[p].channel);
        wanted |= bit;
        narrow |= layout.planes[p].narrow ? bit : 0;
    }
    std::array<ComponentLayout, 4> components{};
    for (size_t c = 0; c < components.size(); ++c) {
        if (const ComponentSource& source = conversion.components[c]; source.used) {
            components[c] = {.plane = static_cast<uint>(source.layout.plane),
                             .grid = source.grid,
                             .step_bits = static_cast<uint>(8 * source.layout.step),
                             .offset_bits =
                                 static_cast<uint>(8 * source.layout.offset + source.layout.shift),
                             .depth = static_cast<uint>(source.layout.depth),
                             .zero_code = source.offset};
        }
    }
    Constants constants;
    constants.set(id_fast, uint{plan.fast()});
    constants.set(id_planes, wanted);
    constants.set(id_narrow_planes, narrow);
    constants.set(id_palette, uint{conversion.palette});
    constants.set(id_float_limit, conversion.float_limit);
    constants.set(id_spans, spans);
    constants.set(id_color_flags, conversion.flags);
    constants.set(id_color_factors, conversion.factors);
    constants.set(id_components, components);
    return constants;
}

Constants blur_constants(uint kind, bool narrow, bool error_maps) {
    Constants constants;
    constants.set(id_narrow, uint{narrow});
    constants.set(id_kind, kind);
    constants.set(id_threads, blurs_of_kind(kind) * tile_side);
    constants.set(id_error_maps, uint{error_maps});
    return constants;
}

void check_limits(const Device& device) {
    constexpr uint threads = blurs_of_kind(kind_recursion) * tile_side;
    const auto limits = device.properties().limits;
    if (limits.maxComputeWorkGroupInvocations < threads ||
        limits.maxComputeWorkGroupSize[0] < threads ||
        limits.maxComputeSharedMemorySize < threads * (tile_side + 1) * sizeof(float)) {
        throw Error(S2VK_ERROR_DEVICE,
                    "the Vulkan device's workgroups lack 160 threads or 21 KB of shared memory");
    }
}

} // namespace

Kernels::Kernels(const Device& device, const PipelineCache& cache, const Workload& workload,
                 const Variant& how, ThreadPool& pool)
    : variant(how), converts(how.converts ? workload.input_count() : 0) {
    check_limits(device);
    const ImageLayout layout(workload, how.storage);

    struct Order {
        Kernel* kernel;
        Code code;
        Constants constants;
    };
    std::vector<Order> orders;
    for (size_t input = 0; input < converts.size(); ++input) {
        const Conversion& conversion = workload.conversions[input];
        spans.push_back(spans_of(conversion));
        orders.push_back({&converts[input], convert_builds.choose(how),
                          convert_constants(conversion, spans.back(), workload.plan, layout)});
    }
    for (uint kind = 0; kind < kind_count; ++kind) {
        if (std::ranges::none_of(workload.plan.planes, [&](const PlanePlan& plane) {
                return kind_of(workload.plan, plane) == kind;
            })) {
            continue;
        }
        const Constants constants =
            blur_constants(kind, kind == kind_edges && layout.narrow_step > 0, workload.heat_map);
        orders.push_back({&strips[kind], strips_builds.choose(how), constants});
        if (kind == kind_recursion) {
            orders.push_back({&checkpoints, checkpoints_builds.choose(how), constants});
        }
    }
    pool.for_each(static_cast<int>(orders.size()), [&](int index, int /*worker*/) {
        const Order& order = orders[index];
        *order.kernel = Kernel(device, cache, order.code, order.constants);
    });
}

} // namespace s2vk::vulkan
