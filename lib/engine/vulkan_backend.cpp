#include "engine/vulkan_backend.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <ranges>
#include <thread>

#include "vulkan/frame_reader.hpp"
#include "vulkan/passes.hpp"
#include "vulkan/stager.hpp"
#include "vulkan/stopwatch.hpp"
#include "vulkan/thumbnail_fetcher.hpp"

namespace s2vk {
namespace {

using namespace vulkan;
using Clock = std::chrono::steady_clock;

struct Batching {
    int size;  ///< Submissions in a batch.
    int count; ///< Batches: one fills, one uploads and one runs.

    [[nodiscard]] size_t device_bytes(const Footprint& one) const {
        return size * (count * one.input_bytes + one.image_bytes + one.checkpoint_bytes +
                       one.error_map_bytes);
    }

    /// False when nothing smaller exists.
    bool shrink() {
        if (size > 1) {
            size -= std::max(size / 4, 1);
        } else if (count > 1) {
            --count;
        } else {
            return false;
        }
        return true;
    }
};

Batching choose_batching(const Device& device, const Workload& workload, const Footprint& footprint,
                         const BatchLimits& limits) {
    // Enough to fill the largest GPUs, unless the CPU sets the pace.
    const bool cpu_sets_pace = footprint.image_bytes == 0 || workload.heat_map;
    const size_t batch_pixels = (!device.summary().is_real_gpu ? 1 : cpu_sets_pace ? 6 : 34) << 20;
    constexpr size_t max_size = 64;
    constexpr size_t default_memory = 2'000'000'000;

    const size_t wanted = limits.size > 0 ? limits.size : batch_pixels / workload.pixels();
    const size_t memory =
        std::min({limits.device_memory > 0 ? limits.device_memory : default_memory,
                  device_heap_size(device) / 2, max_batch_bytes});
    Batching batching{.size = static_cast<int>(std::clamp<size_t>(wanted, 1, max_size)),
                      .count = 3};
    while (batching.device_bytes(footprint) > memory && batching.shrink()) {
    }
    return batching;
}

struct Batch {
    BatchMemory memory;
    std::vector<Buffer> staging; ///< By slot; allocated when first needed.
    Stopwatch stopwatch;
    std::vector<S2vkSubmission> submissions{};
    std::vector<Upload> uploads{};
    std::vector<std::shared_ptr<const Buffer>> fetched_frames{}; ///< What some uploads read.
    uint64_t staged = 0;            ///< The stager's count of tasks when the batch was closed.
    std::vector<Moment> arrivals{}; ///< When all its pictures are on the device.
    Moment done{};
    bool is_timed = false;
    int taken = 0;
};

/// Each batch of a ring is filled, closed, launched once it is staged, and emptied.
class VulkanBackend final : public Backend {
public:
    VulkanBackend(const Device& device, std::shared_ptr<const Kernels> kernels,
                  const Workload& workload, Batching batching, Pace pace, ThreadPool& pool)
        : device_(device), kernels_(std::move(kernels)), workload_(workload), batching_(batching),
          pace_(pace), footprint_(workload, kernels_->variant),
          passes_(device, *kernels_, workload, footprint_, batching.size),
          stager_(device, workload, footprint_, kernels_->variant.converts, pool), frames_(device),
          thumbnails_(device, workload.input_count()), transfer_(device, device.transfer_family()),
          compute_(device, device.compute_family()) {
        batches_.reserve(batching.count);
        for (int i = 0; i < batching.count; ++i) {
            batches_.push_back({.memory = BatchMemory(device, footprint_, batching.size),
                                .staging = std::vector<Buffer>(batching.size),
                                .stopwatch = Stopwatch(device)});
        }
        compute_.wait(
            compute_.submit([&](const Commands& commands) { passes_.prepare(commands); }));
    }

    void describe(S2vkSetup& setup) const override {
        setup.backend = S2VK_BACKEND_VULKAN;
        setup.xyb = kernels_->variant.converts ? S2VK_XYB_GPU : S2VK_XYB_CPU;
        setup.device = device_.summary().name.c_str();
        setup.emulated_fma = static_cast<int>(kernels_->variant.fma == Fma::emulated);
        setup.capacity = capacity();
        setup.device_bytes = batching_.device_bytes(footprint_);
    }

    bool submit(const S2vkSubmission& submission) override {
        if (in_flight_ == capacity() || (is_ring_full() && has_vulkan_frame(submission))) {
            return false;
        }
        is_ring_full() ? waiting_.push_back(submission) : add(submission);
        ++in_flight_;
        keep_busy();
        return true;
    }

    bool is_ready() override {
        keep_busy();
        return launched_ > emptied_ && compute_.has_reached(at(emptied_).done);
    }

    S2vkResult take() override {
        Batch& batch = at(emptied_);
        if (batch.taken == 0) {
            if (closed_ == emptied_) {
                close();
            }
            stager_.wait_for(batch.staged);
            launch_staged();
            compute_.wait(batch.done);
            if (const auto took = batch.is_timed ? batch.stopwatch.read() : std::nullopt) {
                pace_.note(static_cast<int>(batch.submissions.size()), *took);
            }
            if (!batch.fetched_frames.empty()) {
                // Implied by that, but the validation layer cannot tell when the buffers are
                // reused.
                transfer_.wait(batch.arrivals.back());
            }
        }
        const int slot = batch.taken++;
        const S2vkResult result =
            conclude(workload_, batch.submissions[slot], passes_.read(batch.memory, slot));
        --in_flight_;
        if (batch.taken == std::ssize(batch.submissions)) {
            batch.submissions.clear();
            batch.uploads.clear();
            batch.fetched_frames.clear();
            batch.taken = 0;
            ++emptied_;
        }
        for (; !waiting_.empty() && !is_ring_full(); waiting_.pop_front()) {
            add(waiting_.front());
        }
        return result;
    }

    /// Short, since batches start only inside calls.
    Pause pause() override {
        return [] { std::this_thread::sleep_for(std::chrono::microseconds(50)); };
    }

    void flush() override {
        close();
        stager_.wait_for(stager_.start());
        launch_staged();
    }

    S2vkBuffer lend(int input) override { return stager_.lend(input); }

    std::optional<ThumbnailSource>
    fetch_for_thumbnail(S2vkVulkanFrame& frame, const S2vkFormat& format, bool wait) override {
        return thumbnails_.fetch(frame, format, wait);
    }

private:
    Batch& at(size_t number) { return batches_[number % batches_.size()]; }

    [[nodiscard]] int capacity() const { return batching_.size * batching_.count; }
    [[nodiscard]] bool is_ring_full() const { return closed_ - emptied_ == batches_.size(); }

    [[nodiscard]] bool has_vulkan_frame(const S2vkSubmission& submission) const {
        return std::ranges::any_of(std::views::iota(0, workload_.input_count()), [&](int input) {
            return picture_of(submission, input).vulkan != nullptr;
        });
    }

    void add(const S2vkSubmission& submission) {
        Batch& batch = at(closed_);
        const size_t slot = batch.submissions.size();
        const size_t offset = slot * footprint_.input_bytes;
        for (int input = 0; input < workload_.input_count(); ++input) {
            if (S2vkVulkanFrame* frame = picture_of(submission, input).vulkan) {
                bring(*frame, input, batch, offset + footprint_.picture_offsets[input]);
            }
        }
        stager_.stage(submission, batch.staging[slot], offset, batch.uploads);
        batch.submissions.push_back(submission);
        if (std::ssize(batch.submissions) >= pace_.batch_size(batching_.size)) {
            close();
        }
    }

    void bring(S2vkVulkanFrame& frame, int input, Batch& batch, size_t offset) {
        const PictureLayout& layout = footprint_.pictures[input];
        if (auto fetched = thumbnails_.take_whole(frame, layout)) {
            batch.uploads.push_back({fetched->handle(), {0, offset, layout.bytes}});
            batch.fetched_frames.push_back(std::move(fetched));
        } else {
            frames_.gather(frame, workload_.conversions[input].format, layout, batch.memory.input,
                           offset);
        }
    }

    void close() {
        Batch& batch = at(closed_);
        if (!is_ring_full() && !batch.submissions.empty()) {
            batch.staged = stager_.start();
            batch.arrivals = frames_.gathered();
            ++closed_;
            last_close_ = Clock::now();
        }
    }

    void launch_staged() {
        for (; launched_ < closed_ && stager_.has_finished(at(launched_).staged); ++launched_) {
            Batch& batch = at(launched_);
            if (!batch.uploads.empty()) {
                batch.arrivals.push_back(transfer_.submit([&](const Commands& commands) {
                    for (const Upload& upload : batch.uploads) {
                        commands.copyBuffer(upload.source, batch.memory.input.handle(),
                                            upload.region);
                    }
                }));
            }
            run(batch);
        }
    }

    void run(Batch& batch) {
        const auto count = static_cast<int>(batch.submissions.size());
        const int slices = pace_.slices(count);
        const int parts = Passes::part_count(slices);
        batch.is_timed = pace_.should_time(launched_, count);
        for (int part = 0; part < parts; ++part) {
            const auto record = [&](const Commands& commands) {
                if (batch.is_timed && part == 0) {
                    batch.stopwatch.start(commands);
                }
                passes_.run_part(commands, batch.memory, count, part, slices);
                if (batch.is_timed && part + 1 == parts) {
                    batch.stopwatch.stop(commands);
                }
            };
            batch.done = compute_.submit(record, batch.arrivals);
        }
    }

    /// A batch is closed before it is full once the device has nothing to do, so a slow source
    /// gets its scores at once. The interval keeps small pictures from paying for a launch each.
    void keep_busy() {
        constexpr std::chrono::milliseconds interval(2);
        if (launched_ == closed_ && Clock::now() - last_close_ >= interval &&
            compute_.has_reached(compute_.last())) {
            close();
        }
        launch_staged();
    }

    const Device& device_;
    std::shared_ptr<const Kernels> kernels_;
    const Workload& workload_;
    Batching batching_;
    Pace pace_;
    Footprint footprint_;
    Passes passes_;
    std::vector<Batch> batches_;
    Stager stager_;
    /// Host pictures that came while batches smaller than their memory filled the ring.
    std::deque<S2vkSubmission> waiting_;
    int in_flight_ = 0;
    size_t closed_ = 0;
    size_t launched_ = 0;
    size_t emptied_ = 0;
    Clock::time_point last_close_;
    FrameReader frames_;
    ThumbnailFetcher thumbnails_;
    Stream transfer_;
    Stream compute_;
};

} // namespace

std::unique_ptr<Backend> make_vulkan_backend(const Device& device,
                                             const std::shared_ptr<const Kernels>& kernels,
                                             const Workload& workload, const BatchLimits& limits,
                                             ThreadPool& pool) {
    Batching batching =
        choose_batching(device, workload, Footprint(workload, kernels->variant), limits);
    const Pace pace(workload.pixels(), limits.time);
    while (true) {
        try {
            return std::make_unique<VulkanBackend>(device, kernels, workload, batching, pace, pool);
        } catch (const vk::OutOfDeviceMemoryError&) {
            if (!batching.shrink()) {
                throw;
            }
        }
    }
}

} // namespace s2vk
