#include "scoring/workers.hpp"

#include <format>

#include <sys/resource.h>

#include "base/processors.hpp"
#include "color/thumbnail.hpp"
#include "decode/prefetcher.hpp"

namespace s2vk {
namespace {

/// A hardware decoder needs little of a processor, but stands idle until it gets that.
void give_way_to_other_threads() {
    constexpr int steps = 5;
    // On Linux this concerns the calling thread, and those that it starts.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + steps);
}

} // namespace

Workers::Workers(const Run& run, const Split& split, std::span<const Opening> openings, Board& board, ScoringQueue& queue)
    : run_(run), split_(split), openings_(openings), board_(board), queue_(queue), pacer_(split.likely_frames) {
    const auto start = [this](void (Workers::*task)(const std::stop_token&)) {
        threads_.emplace_back([this, task](const std::stop_token& stop) { board_.guard([&] { (this->*task)(stop); }); });
    };
    for (int worker = 0; worker < software_workers() && !run.request.names_hardware(); ++worker) {
        start(&Workers::work_in_software);
    }
    if (split.uses_hardware) {
        start(&Workers::work_on_gpus);
    }
}

// A few with several threads each: a segment on one thread would hold up the end of the run.
int Workers::software_workers() const {
    constexpr int processors_each = 5;
    return run_.request.jobs > 0 ? run_.request.jobs : std::max(processor_count() / processors_each, 1);
}

// More than there are processors, since they wait on each other and the inputs differ in cost.
int Workers::threads_for(int decoders) const {
    if (std::getenv("T_THREADS")) return std::atoi(std::getenv("T_THREADS"));
    return std::clamp(3 * processor_count() / decoders, 2, std::clamp(processor_count(), 2, 16));
}

void Workers::work_in_software(const std::stop_token& stop) {
    if (split_.uses_hardware && !std::getenv("T_NONICE")) {
        give_way_to_other_threads();
    }
    Decoders decoders;
    for (const Input& input : run_.inputs) {
        decoders.emplace_back(input, threads_for(software_workers() * static_cast<int>(run_.inputs.size())));
    }
    work(decoders, [this] { return hardware_needs_processors_.load(); }, stop);
}

void Workers::work_on_gpus(const std::stop_token& stop) {
    std::vector<std::future<bool>> crews;
    if (std::getenv("T_LATE")) { while (queue_.setup() == nullptr) std::this_thread::sleep_for(std::chrono::milliseconds(2)); }
    for (const vulkan::DeviceSummary& gpu : run_.gpus.chosen()) {
        trace("listed");
        crews.push_back(std::async(std::launch::async, &Workers::work_on_gpu, this, gpu, stop));
    }
    bool has_worked = false;
    for (std::future<bool>& crew : crews) {
        has_worked = crew.get() || has_worked;
    }
    if (!has_worked && run_.request.names_hardware()) {
        run_.console.show("Note: decoding in software, as no GPU decodes these inputs with " + run_.request.decoder);
        std::vector<std::jthread> stand_ins;
        stand_ins.reserve(software_workers());
        for (int worker = 0; worker < software_workers(); ++worker) {
            stand_ins.emplace_back([&] { board_.guard([&] { work_in_software(stop); }); });
        }
    }
}

/// False where the GPU can decode none of the inputs.
bool Workers::work_on_gpu(const vulkan::DeviceSummary& gpu, const std::stop_token& stop) {
    const ScoreRequest& request = run_.request;
    std::unique_ptr<Accelerator> accelerator;
    Trusts trusts;
    int engines = 0;
    try {
        accelerator = open_accelerator(request.decoder, gpu);
        for (const Input& input : run_.inputs) {
            const int count = accelerator->engines(*input.stream.codec);
            trusts.emplace_back(*accelerator).has_failed = count == 0;
            engines = std::max(engines, count);
        }
    } catch (const InputFault& fault) {
        run_.console.detail(std::format("No decoding on {}: {}", gpu.name, fault.what()));
        return false;
    }
    if (engines == 0 || stop.stop_requested()) {
        return false;
    }

    const auto failures = [&trusts] {
        return static_cast<int>(std::ranges::count_if(trusts, [](const HardwareTrust& trust) { return trust.has_failed.load(); }));
    };
    const int inputs = static_cast<int>(trusts.size());
    for (int input = 0; input < inputs; ++input) {
        trusts[input].on_failure = [this, input](const std::string& cause) {
            const std::string line = std::format("Note: decoding {} in software: {}", run_.inputs[input].quoted(), cause);
            run_.request.names_hardware() ? run_.console.show(line) : run_.console.detail(line);
        };
        if (!trusts[input].has_failed) {
            trusts[input].matches_software = std::async(std::launch::async, hardware_matches, std::cref(run_.inputs[input]), std::cref(*accelerator), openings_[input].coded, openings_[input].decoded);
        }
    }
    // Two decoders keep an engine busy. An input that is left to software sets the pace anyway.
    const int asked = request.gpu_jobs > 0 || !request.names_hardware() ? request.gpu_jobs : request.jobs;
    const int count = asked > 0 ? asked : std::max(2 * engines / inputs, 1);
    hardware_needs_processors_ = hardware_needs_processors_ || failures() > 0;
    run_.console.detail(std::format("Decoding with {} on {}, {} segments at once", accelerator->name(), gpu.name, count));

    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int worker = 0; worker < count; ++worker) {
        threads.emplace_back([&] {
            board_.guard([&] {
                Decoders decoders;
                for (int input = 0; input < inputs; ++input) {
                    decoders.emplace_back(run_.inputs[input], threads_for(count * std::max(failures(), 1)), &trusts[input]);
                }
                work(decoders, [] { return false; }, stop);
            });
        });
    }
    return true;
}

void Workers::work(Decoders& decoders, const std::function<bool()>& leaves, const std::stop_token& stop) {
    const size_t worker = pacer_.join();
    while (const std::optional<int64_t> length = pacer_.next_length(worker, leaves())) {
        const std::optional<Segment> segment = board_.take(*length, stop);
        if (!segment) {
            return;
        }
        const auto start = std::chrono::steady_clock::now();
        if (segment->is_first_look) {
            pacer_.note_start(segment->length);
        }
        process(*segment, decoders, stop);
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        if (segment->is_first_look) {
            pacer_.note_finish(worker, segment->length, elapsed.count());
        }
        trace(std::format("worker {} did {} in {:.3f}", worker, segment->length, elapsed.count()));
    }
}

/// `slot` is null where the frame has been seen before.
std::shared_ptr<Picture> Workers::look_at(DecodedFrame frame, size_t input, Slot* slot) {
    const Picture& picture = *frame.picture;
    if (!is_same_format(picture.format, openings_[input].decoded.get().front().picture->format)) {
        throw NeedsOnePass(run_.inputs[input].quoted() + " changes its format mid-stream");
    }
    if (slot != nullptr && run_.pairing.sync == S2VK_SYNC_AUTO) {
        S2vkThumbnail thumbnail;
        make_thumbnail(picture.format, picture.view, thumbnail);
        board_.post_frame(*slot, std::make_shared<pairing::Thumbnail>(thumbnail));
    } else if (slot != nullptr) {
        board_.post_frame(*slot, nullptr);
    }
    return std::move(frame.picture);
}

void Workers::process(const Segment& segment, Decoders& decoders, const std::stop_token& stop) {
    using Shown = std::pair<const Slot*, std::shared_ptr<Picture>>;
    constexpr size_t depth = 3;
    std::deque<Prefetcher<Shown>> feeds;
    for (size_t input = 0; input < decoders.size(); ++input) {
        const std::vector<SlotPtr>& slots = segment.frames[input];
        std::vector<CodedFrame> coded(slots.size());
        std::ranges::transform(slots, coded.begin(), &Slot::coded);
        decoders[input].start(std::move(coded));
        feeds.emplace_back(depth, [&, input, slot = slots.begin()](const std::stop_token&) mutable -> std::optional<Shown> {
            std::optional<DecodedFrame> frame = stop.stop_requested() ? std::nullopt : decoders[input].next();
            if (!frame) {
                return std::nullopt;
            }
            Slot* own = (slot++)->get();
            return Shown{own, look_at(std::move(*frame), input, segment.is_first_look ? own : nullptr)};
        });
    }

    std::vector<Shown> current(feeds.size());
    for (const SlotPair& pair : segment.pairs) {
        Pictures pictures(feeds.size());
        for (size_t input = 0; input < feeds.size(); ++input) {
            while (pair[input] && current[input].first != pair[input].get()) {
                std::optional<Shown> shown = feeds[input].take();
                if (!shown) {
                    return; // stopped
                }
                current[input] = std::move(*shown);
            }
            pictures[input] = pair[input] ? current[input].second : nullptr;
        }
        queue_.push(pair, std::move(pictures), stop);
    }
    for (Prefetcher<Shown>& feed : feeds) {
        while (feed.take()) {
        }
    }
}

} // namespace s2vk
