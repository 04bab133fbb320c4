#pragma once

#include <array>
#include <vector>

#include "vulkan/image_layout.hpp"

namespace s2vk::vulkan {

/// The workgroups of one pair, longest first, and the memory they write.
class Schedule {
public:
    Schedule(const Workload& workload, const ImageLayout& layout);

    /// Adds up a pair's `strip_count * sum_count` floats, in a fixed order.
    [[nodiscard]] std::vector<PlaneSums> read_sums(const float* strip_sums) const;

    /// The planes' maps within a view's `error_map_bytes`.
    [[nodiscard]] std::vector<ErrorMaps> view_error_maps(std::byte* memory) const;

    std::vector<Task> bands;
    std::array<std::vector<Task>, kind_count> strips;
    uint strip_count = 0;
    size_t checkpoint_bytes = 0;
    size_t error_map_bytes = 0;

private:
    std::vector<Task> first_strips_; ///< By plane.
};

uint kind_of(const Plan& plan, const PlanePlan& plane);

} // namespace s2vk::vulkan
