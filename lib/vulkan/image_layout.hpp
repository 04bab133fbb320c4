#pragma once

#include <cstddef>
#include <vector>

#include "vulkan/interface.hpp"
#include "vulkan/variant.hpp"
#include "workload/workload.hpp"

namespace s2vk::vulkan {

/// Where one picture's XYB planes lie in device memory; shaders/interface.h has their order.
struct ImageLayout {
    struct Plane {
        PlaneRecord record;
        uint bands;
        uint strips;
        bool narrow;
    };

    ImageLayout(const Workload& workload, Storage storage);

    std::vector<Plane> planes; ///< Those of the plan.
    size_t bytes = 0;
    float narrow_step = 0; ///< What one code of a narrow plane is worth; 0 if none is narrow.
};

/// The record of a plane of this size at offset 0.
PlaneRecord plane_record(Size size);

constexpr uint to_blocks(size_t bytes) {
    return static_cast<uint>(bytes / block_bytes);
}

} // namespace s2vk::vulkan
