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

    void convert(const Commands& commands, const BatchMemory& batch, int count) const;
    void checkpoints(const Commands& commands, const BatchMemory& batch, int count) const;
    void strips(const Commands& commands, const BatchMemory& batch, int count, uint kind) const;

    /// One for each background, once the batch has run.
    [[nodiscard]] std::vector<Measurement> read(const BatchMemory& batch, int submission) const;

    /// The XYB that the device made.
    [[nodiscard]] const Buffer& images() const { return images_; }

private:
    void blur(const Commands& commands, const Kernel& kernel, size_t tasks_offset,
              size_t task_count, const BatchMemory& batch, int count) const;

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
