#pragma once

#include "vulkan/buffer.hpp"
#include "vulkan/footprint.hpp"
#include "vulkan/kernels.hpp"

namespace s2vk::vulkan {

/// What goes into and comes out of the passes for up to `size` submissions.
struct BatchMemory {
    BatchMemory(const Device& device, const Footprint& footprint, int size);

    Buffer input;
    Buffer sums;       ///< On the host.
    Buffer error_maps; ///< On the host.
};

/// One of `count` even shares of each pass.
struct Slice {
    int index = 0;
    int count = 1;
};

/// The device's work on a batch, with the scratch memory that all batches share.
/// Its arguments must outlive it.
class Passes {
public:
    Passes(const Device& device, const Kernels& kernels, const Workload& workload,
           const Footprint& footprint, int batch_size);

    /// Must run once before any batch.
    void prepare(const Commands& commands) const;

    /// All the passes for the first `count` submissions, with their barriers.
    void run(const Commands& commands, const BatchMemory& batch, int count) const;

    /// The same in parts, which must run in order, and may be submitted one by one.
    static int part_count(int slices) { return slices == 1 ? 1 : stage_count * slices; }
    void run_part(const Commands& commands, const BatchMemory& batch, int count, int part,
                  int slices) const;

    void convert(const Commands& commands, const BatchMemory& batch, int count, Slice slice) const;
    void checkpoints(const Commands& commands, const BatchMemory& batch, int count,
                     Slice slice) const;
    void strips(const Commands& commands, const BatchMemory& batch, int count, Slice slice,
                uint kind) const;

    /// One for each background, once the batch has run.
    [[nodiscard]] std::vector<Measurement> read(const BatchMemory& batch, int submission) const;

    /// The XYB that the device made.
    [[nodiscard]] const Buffer& images() const { return images_; }

private:
    /// Each needs all of the one before.
    enum Stage { stage_convert, stage_rows, stage_columns, stage_count };

    void run_stage(const Commands& commands, const BatchMemory& batch, int count, int stage,
                   Slice slice) const;
    void blur(const Commands& commands, const Kernel& kernel, size_t tasks_offset,
              size_t task_count, const BatchMemory& batch, int count, Slice slice) const;

    const Kernels& kernels_;
    const Workload& workload_;
    const Footprint& footprint_;

    std::vector<size_t> record_offsets_;
    size_t bands_offset_ = 0;
    std::array<size_t, kind_count> strips_offsets_{};
    Buffer host_tables_;
    Buffer tables_;
    Buffer images_;
    Buffer checkpoints_;
    Buffer error_maps_;
};

} // namespace s2vk::vulkan
