#include "vulkan/image_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace s2vk::vulkan {
namespace {

/// Values up to this are stored in steps that move no score by more than 4e-6.
constexpr float narrow_limit = 8;

bool may_be_narrow(const Plan& plan, const PlanePlan& plane) {
    return !plan.fast() && plane.blur == Blur::fir;
}

/// A power of two, so that scaling by it is exact; 0 where 16 bits will not do.
float choose_narrow_step(const Workload& workload) {
    float largest = 0;
    for (const PlanePlan& plane : workload.plan.planes) {
        if (!may_be_narrow(workload.plan, plane)) {
            continue;
        }
        if (plane.scale > 0) { // threads there store less than a word's worth
            return 0;
        }
        for (const Conversion& conversion : workload.conversions) {
            const ValueRange range = conversion.xyb_range[plane.channel];
            largest = std::max({largest, -range.low, range.high});
        }
    }
    constexpr float codes = 32768;
    const float reach = largest * codes / (codes - 1);
    if (largest == 0 || !(reach <= narrow_limit)) {
        return 0;
    }
    return static_cast<float>(std::bit_ceil(static_cast<uint>(std::ceil(reach)))) / codes;
}

} // namespace

PlaneRecord plane_record(Size size) {
    const uint strips = divide_up<uint>(size.width, tile_side);
    return {.offset = 0,
            .groups_per_band = groups_before + strips * tile_groups + groups_after,
            .width = static_cast<uint>(size.width),
            .height = static_cast<uint>(size.height)};
}

ImageLayout::ImageLayout(const Workload& workload, Storage storage)
    : narrow_step(storage == Storage::float32 ? 0 : choose_narrow_step(workload)) {
    for (const PlanePlan& planned : workload.plan.planes) {
        Plane plane{.record = plane_record(planned.size),
                    .bands = divide_up<uint>(planned.size.height + blur_lag, tile_side),
                    .strips = divide_up<uint>(planned.size.width, tile_side),
                    .narrow = narrow_step > 0 && may_be_narrow(workload.plan, planned)};
        plane.record.offset = to_blocks(bytes);
        planes.push_back(plane);
        bytes += size_t{plane.bands} * plane.record.groups_per_band * tile_side * group_columns *
                 (plane.narrow ? sizeof(int16_t) : sizeof(float));
    }
}

} // namespace s2vk::vulkan
