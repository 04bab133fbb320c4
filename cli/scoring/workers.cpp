#include "scoring/workers.hpp"

#include <climits>
#include <format>

#include "base/integer.hpp"
#include "base/processors.hpp"
#include "decode/prefetcher.hpp"
#include "leaving.hpp"
#include "platform/this_process.hpp"

namespace s2vk {

Workers::Workers(const Run& run, const Split& split, std::span<const Opening> openings,
                 SharedInspector& inspector, Board& board, ScoringQueue& queue)
    : run_(run), split_(split), openings_(openings), inspector_(inspector), board_(board),
      queue_(queue), pacer_(split.likely_frames) {
    const auto start = [this](void (Workers::*task)(const std::stop_token&)) {
        threads_.emplace_back([this, task](const std::stop_token& stop) {
            board_.guard([&] { (this->*task)(stop); });
        });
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
    const int processors_each = split_.uses_hardware ? 8 : 5;
    return run_.request.jobs > 0 ? run_.request.jobs
                                 : std::max(processor_count() / processors_each, 1);
}

// Decoders open one after another, so a short job is better off with fewer.
int Workers::gpu_workers(int engines) const {
    const ScoreRequest& request = run_.request;
    if (const int asked =
            request.gpu_jobs > 0 || !request.names_hardware() ? request.gpu_jobs : request.jobs;
        asked > 0) {
        return asked;
    }
    constexpr double pixels_a_second = 1e9;
    const auto inputs = static_cast<int>(run_.inputs.size());
    const AVCodecParameters& codec = *run_.inputs.back().stream.codec;
    const double pixels = static_cast<double>(codec.width) * codec.height;
    const double seconds = static_cast<double>(split_.likely_frames) * pixels / pixels_a_second;
    const double seconds_to_open_one = 0.045 + pixels / 70e6;
    const int worth_opening =
        seconds > 0 ? static_cast<int>(std::sqrt(seconds / (seconds_to_open_one * inputs))) - 1
                    : INT_MAX;
    // The inputs differ in cost, so a decoder for each engine would leave some idle.
    return std::max(std::min(divide_up(3 * engines, 2 * inputs), worth_opening), 1);
}

// More than there are processors, since they wait on each other and the inputs differ in cost.
int Workers::threads_for(int decoders) const {
    return std::clamp((split_.uses_hardware ? 2 : 3) * processor_count() / decoders, 2,
                      std::clamp(processor_count(), 2, 16));
}

void Workers::work_in_software(const std::stop_token& stop) {
    Decoders decoders;
    for (const Input& input : run_.inputs) {
        decoders.emplace_back(
            input, threads_for(software_workers() * static_cast<int>(run_.inputs.size())));
    }
    work(decoders, /*is_in_hardware=*/false, stop);
}

void Workers::work_on_gpus(const std::stop_token& stop) {
    std::vector<std::future<bool>> crews;
    for (const vulkan::DeviceSummary& gpu : run_.gpus.chosen()) {
        crews.push_back(std::async(std::launch::async, &Workers::work_on_gpu, this, gpu, stop));
    }
    bool has_worked = false;
    for (std::future<bool>& crew : crews) {
        has_worked = crew.get() || has_worked;
    }
    if (!has_worked && run_.request.names_hardware()) {
        run_.console.show("Note: decoding in software, as no GPU decodes these inputs with " +
                          run_.request.decoder);
        std::vector<std::jthread> stand_ins;
        stand_ins.reserve(software_workers());
        for (int worker = 0; worker < software_workers(); ++worker) {
            stand_ins.emplace_back([&] { board_.guard([&] { work_in_software(stop); }); });
        }
    }
}

/// False where the GPU can decode none of the inputs.
bool Workers::work_on_gpu(const vulkan::DeviceSummary& gpu, const std::stop_token& stop) {
    struct Crew {
        std::unique_ptr<Accelerator> accelerator;
        std::vector<Decoders> decoders;
    };
    const auto crew = std::make_shared<Crew>();
    std::vector<int> engines;
    try {
        crew->accelerator = open_accelerator(run_.request.decoder, gpu);
        for (const Input& input : run_.inputs) {
            engines.push_back(crew->accelerator->engines(*input.stream.codec));
        }
    } catch (const InputFault& fault) {
        run_.console.detail(std::format("No decoding on {}: {}", gpu.name, fault.what()));
        return false;
    }
    if (std::ranges::max(engines) == 0 || stop.stop_requested()) {
        return false;
    }
    const int count = gpu_workers(std::ranges::max(engines));
    const int threads =
        threads_for(count * std::max(static_cast<int>(std::ranges::count(engines, 0)), 1));
    run_.console.detail(std::format("Decoding with {} on {}, {} segments at once",
                                    crew->accelerator->name(), gpu.name, count));

    // One at a time: the driver allows no more, and the first can be at work meanwhile.
    crew->decoders = std::vector<Decoders>(count);
    std::vector<std::jthread> workers;
    for (Decoders& decoders : crew->decoders) {
        if (stop.stop_requested() ||
            !open_decoders(decoders, *crew->accelerator, engines, threads)) {
            break;
        }
        workers.emplace_back(
            [&] { board_.guard([&] { work(decoders, /*is_in_hardware=*/true, stop); }); });
    }
    const bool has_worked = !workers.empty();
    workers.clear();
    leave_to_exit(crew);
    return has_worked;
}

/// False where none of them is in hardware.
bool Workers::open_decoders(Decoders& decoders, const Accelerator& accelerator,
                            std::span<const int> engines, int threads) {
    std::vector<std::future<void>> trials;
    for (size_t input = 0; input < engines.size(); ++input) {
        const auto complain = [this, input](const std::string& cause) {
            const std::string line = std::format("Note: decoding {} in software: {}",
                                                 run_.inputs[input].quoted(), cause);
            run_.request.names_hardware() ? run_.console.show(line) : run_.console.detail(line);
        };
        SegmentDecoder& decoder = decoders.emplace_back(run_.inputs[input], threads);
        if (engines[input] > 0) {
            trials.push_back(std::async(std::launch::async, &SegmentDecoder::try_hardware, &decoder,
                                        std::cref(accelerator), std::cref(openings_[input]),
                                        complain));
        } else {
            complain("the GPU lacks its codec");
        }
    }
    std::ranges::for_each(trials, &std::future<void>::get);
    const auto in_hardware = std::ranges::count_if(decoders, &SegmentDecoder::has_hardware);
    // An input that is left to software sets the pace, so no processor should decode the others.
    if (in_hardware > 0 && in_hardware < std::ssize(decoders)) {
        hardware_needs_processors_ = true;
    }
    if (in_hardware > 0) {
        has_hardware_ = true;
    }
    return in_hardware > 0;
}

// A slow segment can hold up all that come after it. Each time that happens, one worker leaves.
bool Workers::is_software_unwanted() {
    return has_hardware_ && (hardware_needs_processors_ || board_.take_holdup());
}

void Workers::work(Decoders& decoders, bool is_in_hardware, const std::stop_token& stop) {
    // Software slows down once the hardware is at work, and its segments then hold up the rest.
    const int64_t longest = split_.uses_hardware && !is_in_hardware ? 96 : INT64_MAX;
    const size_t worker = pacer_.join(is_in_hardware);
    while (const std::optional<int64_t> length =
               pacer_.next_length(worker, !is_in_hardware && is_software_unwanted())) {
        const std::optional<Segment> segment = board_.take(std::min(*length, longest), stop);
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
        inspector_.draw_thumbnail(input, picture, thumbnail);
        board_.post_frame(*slot, std::make_shared<pairing::Thumbnail>(thumbnail));
    } else if (slot != nullptr) {
        board_.post_frame(*slot, nullptr);
    }
    return std::move(frame.picture);
}

void Workers::process(const Segment& segment, Decoders& decoders, const std::stop_token& stop) {
    using Shown = std::pair<const Slot*, std::shared_ptr<Picture>>;
    constexpr size_t depth = 4;
    std::deque<Prefetcher<Shown>> feeds;
    for (size_t input = 0; input < decoders.size(); ++input) {
        const std::vector<SlotPtr>& slots = segment.frames[input];
        std::vector<CodedFrame> coded(slots.size());
        std::ranges::transform(slots, coded.begin(), &Slot::coded);
        decoders[input].start(std::move(coded));
        feeds.emplace_back(depth,
                           [&, input, slot = slots.begin()](
                               const std::stop_token&) mutable -> std::optional<Shown> {
                               if (slot == slots.begin() && split_.uses_hardware &&
                                   !decoders[input].has_hardware()) {
                                   // A hardware decoder stands idle until it gets a processor.
                                   platform::give_way_to_other_threads();
                               }
                               std::optional<DecodedFrame> frame =
                                   stop.stop_requested() ? std::nullopt : decoders[input].next();
                               if (!frame) {
                                   return std::nullopt;
                               }
                               Slot* own = (slot++)->get();
                               return Shown{own, look_at(std::move(*frame), input,
                                                         segment.is_first_look ? own : nullptr)};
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
        inspector_.look(pictures);
        queue_.push(pair, std::move(pictures), stop);
    }
    for (Prefetcher<Shown>& feed : feeds) {
        while (feed.take()) {
        }
    }
}

} // namespace s2vk
