#pragma once

#include "decode/segment_decoder.hpp"
#include "scoring/pacer.hpp"
#include "scoring/run.hpp"
#include "scoring/scoring_queue.hpp"
#include "scoring/shared_inspector.hpp"

namespace s2vk {

/// The threads that decode segments: in software from the start, and in hardware once it is open.
class Workers {
public:
    Workers(const Run& run, const Split& split, std::span<const Opening> openings,
            SharedInspector& inspector, Board& board, ScoringQueue& queue);

private:
    using Decoders = std::deque<SegmentDecoder>;

    [[nodiscard]] int software_workers() const;
    [[nodiscard]] int gpu_workers(int engines) const;
    [[nodiscard]] int threads_for(int decoders) const;
    void work_in_software(const std::stop_token& stop);
    void work_on_gpus(const std::stop_token& stop);
    bool work_on_gpu(const vulkan::DeviceSummary& gpu, const std::stop_token& stop);
    bool open_decoders(Decoders& decoders, const Accelerator& accelerator,
                       std::span<const int> engines, int threads);
    bool is_software_unwanted();
    void work(Decoders& decoders, bool is_in_hardware, const std::stop_token& stop);
    void process(const Segment& segment, Decoders& decoders, const std::stop_token& stop);
    std::shared_ptr<Picture> look_at(DecodedFrame frame, size_t input, Slot* slot);

    const Run& run_;
    const Split& split_;
    std::span<const Opening> openings_;
    SharedInspector& inspector_;
    Board& board_;
    ScoringQueue& queue_;
    Pacer pacer_;
    std::atomic<bool> has_hardware_ = false;
    std::atomic<bool> hardware_needs_processors_ = false;
    std::vector<std::jthread> threads_;
};

} // namespace s2vk
