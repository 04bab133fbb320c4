#include "vulkan/schedule.hpp"

namespace s2vk::vulkan {

uint kind_of(const Plan& plan, const PlanePlan& plane) {
    return plan.fast() ? kind_fast : plane.blur == Blur::recursion ? kind_recursion : kind_edges;
}

Schedule::Schedule(const Workload& workload, const ImageLayout& layout) {
    for (size_t p = 0; p < layout.planes.size(); ++p) {
        const PlanePlan& planned = workload.plan.planes[p];
        const ImageLayout::Plane& plane = layout.planes[p];
        const uint kind = kind_of(workload.plan, planned);
        Task task{.plane = plane.record,
                  .index = 0,
                  .bands = plane.bands,
                  .strips = plane.strips,
                  .checkpoints = to_blocks(checkpoint_bytes),
                  .wants_structure = planned.structure,
                  .wants_edges = planned.edges,
                  .sums = strip_count,
                  .error_map = to_blocks(error_map_bytes)};
        first_strips_.push_back(task);
        if (kind == kind_recursion) {
            for (task.index = 0; task.index < plane.bands; ++task.index) {
                bands.push_back(task);
            }
            checkpoint_bytes += sizeof(float) * checkpoint_floats * plane.bands * plane.strips;
        }
        for (task.index = 0; task.index < plane.strips; ++task.index) {
            task.sums = strip_count++;
            strips[kind].push_back(task);
        }
        if (workload.heat_map) {
            error_map_bytes += 2 * sizeof(float) * plane.record.height * plane.strips * tile_side;
        }
    }
}

std::vector<PlaneSums> Schedule::read_sums(const float* strip_sums) const {
    std::vector<PlaneSums> planes;
    planes.reserve(first_strips_.size());
    for (const Task& plane : first_strips_) {
        PlaneSums sums;
        for (uint strip = 0; strip < plane.strips; ++strip, strip_sums += sum_count) {
            for (int map = 0; map < map_count; ++map) {
                sums.first[map] += strip_sums[map];
                sums.fourth[map] += strip_sums[map_count + map];
            }
        }
        planes.push_back(sums);
    }
    return planes;
}

std::vector<ErrorMaps> Schedule::view_error_maps(std::byte* memory) const {
    std::vector<ErrorMaps> maps;
    maps.reserve(first_strips_.size());
    for (const Task& plane : first_strips_) {
        auto* structure = reinterpret_cast<float*>(memory + size_t{plane.error_map} * block_bytes);
        const ptrdiff_t stride = plane.strips * tile_side;
        maps.push_back({structure, structure + stride * plane.plane.height, stride});
    }
    return maps;
}

} // namespace s2vk::vulkan
