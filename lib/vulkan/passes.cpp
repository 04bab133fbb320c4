#include "vulkan/passes.hpp"

#include <algorithm>

namespace s2vk::vulkan {
namespace {

template <class Item> size_t append(std::vector<std::byte>& bytes, const std::vector<Item>& items) {
    const size_t offset = bytes.size();
    const auto added = std::as_bytes(std::span(items));
    bytes.insert(bytes.end(), added.begin(), added.end());
    return offset;
}

/// The first of a slice's share of `total`, and how many it has.
std::pair<uint, uint> share_of(size_t total, Slice slice) {
    const size_t first = total * slice.index / slice.count;
    return {first, total * (slice.index + 1) / slice.count - first};
}

} // namespace

BatchMemory::BatchMemory(const Device& device, const Footprint& footprint, int size)
    : input(device, footprint.input_bytes * size, Memory::device),
      sums(device, footprint.sum_bytes * size, Memory::host),
      error_maps(device, footprint.error_map_bytes * size, Memory::host) {}

Passes::Passes(const Device& device, const Kernels& kernels, const Workload& workload,
               const Footprint& footprint, int batch_size)
    : kernels_(kernels), workload_(workload), footprint_(footprint),
      images_(device, footprint.image_bytes * batch_size, Memory::device),
      checkpoints_(device, footprint.checkpoint_bytes * batch_size, Memory::device),
      error_maps_(device, footprint.error_map_bytes * batch_size, Memory::device) {
    static_assert(sizeof(Task) % block_bytes == 0);
    std::vector<std::byte> tables;
    for (size_t input = 0; input < kernels.converts.size(); ++input) {
        record_offsets_.push_back(
            append(tables, make_convert_record(workload.conversions[input], kernels.spans[input],
                                               workload.plan, footprint.image)));
    }
    bands_offset_ = append(tables, footprint.schedule.bands);
    for (uint kind = 0; kind < kind_count; ++kind) {
        strips_offsets_[kind] = append(tables, footprint.schedule.strips[kind]);
    }
    host_tables_ = Buffer(device, tables.size(), Memory::host);
    tables_ = Buffer(device, tables.size(), Memory::device);
    std::ranges::copy(tables, host_tables_.data());
}

void Passes::prepare(const Commands& commands) const {
    copy(commands, host_tables_, tables_, tables_.size());
    if (images_.size() > 0) {
        commands.fillBuffer(images_.handle(), 0, vk::WholeSize, 0); // for the padding
    }
    barrier(commands);
}

void Passes::run(const Commands& commands, const BatchMemory& batch, int count) const {
    for (int stage = 0; stage < stage_count; ++stage) {
        run_stage(commands, batch, count, stage, {});
    }
}

void Passes::run_part(const Commands& commands, const BatchMemory& batch, int count, int part,
                      int slices) const {
    slices == 1 ? run(commands, batch, count)
                : run_stage(commands, batch, count, part / slices, {part % slices, slices});
}

void Passes::run_stage(const Commands& commands, const BatchMemory& batch, int count, int stage,
                       Slice slice) const {
    if (stage == stage_convert) {
        convert(commands, batch, count, slice);
    } else if (stage == stage_rows) {
        // The checkpoints wait on memory; the FIR's strips, which need none, fill their gaps.
        checkpoints(commands, batch, count, slice);
        strips(commands, batch, count, slice, kind_edges);
        strips(commands, batch, count, slice, kind_fast);
    } else {
        strips(commands, batch, count, slice, kind_recursion);
        if (workload_.heat_map && slice.index + 1 == slice.count) {
            barrier(commands);
            copy(commands, error_maps_, batch.error_maps, footprint_.error_map_bytes * count);
        }
    }
    barrier(commands);
}

void Passes::convert(const Commands& commands, const BatchMemory& batch, int count,
                     Slice slice) const {
    const ImageLayout& image = footprint_.image;
    const Size size = workload_.plan.size;
    const auto [first_band, bands] = share_of(divide_up<uint>(size.height, tile_side), slice);
    const Workgroups tiles{divide_up<uint>(size.width, tile_side), bands, static_cast<uint>(count)};
    for (int input = 0; input < std::ssize(kernels_.converts); ++input) {
        for (int background = 0; background < workload_.background_count(); ++background) {
            const ConvertArguments arguments{
                .description = tables_.address() + record_offsets_[input],
                .pictures = batch.input.address() + footprint_.picture_offsets[input],
                .images = images_.address() + footprint_.image_offset(background, input),
                .picture_blocks = to_blocks(footprint_.input_bytes),
                .image_blocks = to_blocks(footprint_.image_bytes),
                .background = workload_.backgrounds[background],
                .narrow_scale = image.narrow_step > 0 ? 1 / image.narrow_step : 0,
                .first_band = first_band};
            kernels_.converts[input].dispatch(commands, arguments, tiles);
        }
    }
}

void Passes::checkpoints(const Commands& commands, const BatchMemory& batch, int count,
                         Slice slice) const {
    blur(commands, kernels_.checkpoints, bands_offset_, footprint_.schedule.bands.size(), batch,
         count, slice);
}

void Passes::strips(const Commands& commands, const BatchMemory& batch, int count, Slice slice,
                    uint kind) const {
    blur(commands, kernels_.strips[kind], strips_offsets_[kind],
         footprint_.schedule.strips[kind].size(), batch, count, slice);
}

void Passes::blur(const Commands& commands, const Kernel& kernel, size_t tasks_offset,
                  size_t task_count, const BatchMemory& batch, int count, Slice slice) const {
    const auto [first_task, tasks] = share_of(task_count, slice);
    if (tasks == 0) {
        return;
    }
    const Schedule& schedule = footprint_.schedule;
    const BlurArguments arguments{
        .tasks = tables_.address() + tasks_offset + first_task * sizeof(Task),
        .images = kernels_.variant.converts ? images_.address() : batch.input.address(),
        .checkpoints = checkpoints_.address(),
        .sums = batch.sums.address(),
        .error_maps = error_maps_.address(),
        .image_blocks = to_blocks(footprint_.image.bytes),
        .distorted_count = static_cast<uint>(workload_.distorted_count()),
        .checkpoint_blocks = to_blocks(schedule.checkpoint_bytes),
        .strip_count = schedule.strip_count,
        .error_map_blocks = to_blocks(schedule.error_map_bytes),
        .narrow_step = footprint_.image.narrow_step};
    // Pairs vary fastest, so every pair's longest tasks start first.
    const uint pairs = count * workload_.background_count() * arguments.distorted_count;
    kernel.dispatch(commands, arguments, {pairs, tasks, 1});
}

std::vector<Measurement> Passes::read(const BatchMemory& batch, int submission) const {
    const Schedule& schedule = footprint_.schedule;
    const auto* sums =
        reinterpret_cast<const float*>(batch.sums.data() + submission * footprint_.sum_bytes);
    std::vector<Measurement> measurements(workload_.background_count());
    size_t view = submission * measurements.size();
    for (Measurement& measurement : measurements) {
        for (int input = 0; input < workload_.distorted_count(); ++input) {
            measurement.sums.push_back(schedule.read_sums(sums));
            sums += schedule.strip_count * sum_count;
        }
        if (workload_.heat_map) {
            measurement.maps = schedule.view_error_maps(batch.error_maps.data() +
                                                        view++ * schedule.error_map_bytes);
        }
    }
    return measurements;
}

} // namespace s2vk::vulkan
