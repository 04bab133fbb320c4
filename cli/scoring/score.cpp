#include "scoring/score.hpp"

#include <algorithm>
#include <format>

#include "base/integer.hpp"
#include "base/processors.hpp"
#include "base/scope_exit.hpp"
#include "decode/frame_index.hpp"
#include "decode/survey.hpp"
#include "interruption.hpp"
#include "leaving.hpp"
#include "pairing/refusal.hpp"
#include "scoring/file_facts.hpp"
#include "scoring/recorder.hpp"
#include "session/notes.hpp"

namespace s2vk {
namespace {

struct OpenFiles {
    std::vector<Input> inputs; ///< The reference is last.
    std::vector<std::string> groups;
};

OpenFiles open_files(const ScoreRequest& request) {
    const TagOverrides reference_tags = parse_overrides(request.overrides, /*is_reference=*/true);
    const TagOverrides encode_tags = parse_overrides(request.overrides, /*is_reference=*/false);
    auto reference = std::async(std::launch::async, open_reference, request.reference,
                                request.reference_reading, reference_tags);
    std::vector<std::future<std::vector<Input>>> encodes;
    encodes.reserve(request.encodes.size());
    for (const EncodeFile& encode : request.encodes) {
        encodes.push_back(std::async(std::launch::async, open_inputs, encode.name,
                                     request.encode_reading, encode_tags));
    }
    OpenFiles files;
    for (size_t file = 0; file < encodes.size(); ++file) {
        std::ranges::move(encodes[file].get(), std::back_inserter(files.inputs));
        files.groups.resize(files.inputs.size(), request.encodes[file].group);
    }
    if (files.inputs.size() > S2VK_MAX_DISTORTED) {
        throw std::runtime_error(std::format(
            "one pass takes at most {} encodes; save several passes with --log, then use `report`",
            int{S2VK_MAX_DISTORTED}));
    }
    files.inputs.push_back(reference.get());
    return files;
}

int64_t frame_number(const Position& position, const Input& input) {
    return position.is_time ? frame_at(input, std::abs(position.value)) : std::abs(position.value);
}

S2vkSegment shard_window(const Shard& shard, const Input& reference) {
    if (reference.is_live) {
        throw std::runtime_error(reference.quoted() +
                                 " can be read only once, so it cannot be cut into shards");
    }
    const int64_t frames = survey_packets(reference).frames;
    if (frames < shard.count) {
        throw std::runtime_error(std::format("the reference's {} frames are too few for {} shards",
                                             frames, shard.count));
    }
    return {frames * shard.index / shard.count,
            shard.index + 1 == shard.count ? 0 : frames * (shard.index + 1) / shard.count};
}

pairing::Settings pairing_settings(const ScoreRequest& request, std::span<const Input> inputs) {
    const Input& reference = inputs.back();
    pairing::Settings settings{.distorted_count = static_cast<int>(inputs.size()) - 1,
                               .sync = request.sync,
                               .subsample = request.subsample,
                               .reads_on = std::ranges::none_of(inputs, &Input::is_live)};
    if (const auto& offset = request.offset) {
        settings.offset = offset->value < 0 ? -frame_number(*offset, inputs.front())
                                            : frame_number(*offset, reference);
    }
    if (request.shard.count > 1) {
        settings.window = shard_window(request.shard, reference);
        return settings;
    }
    settings.window = {request.start ? frame_number(*request.start, reference) : 0,
                       request.end ? frame_number(*request.end, reference) : 0};
    if (request.end && settings.window.end <= settings.window.first) {
        throw std::runtime_error("there is no frame from --start up to --end");
    }
    return settings;
}

/// Rough times, which decide what is worth opening.
struct Estimate {
    Estimate(const ScoreRequest& request, std::span<const Input> inputs,
             const S2vkSegment& window) {
        const VideoStream& reference = inputs.back().stream;
        frames = std::max<int64_t>(
            (window.end > 0 ? window.end : reference.likely_frames) - window.first, 0);
        if (frames == 0) {
            return;
        }
        // Pixels a second on one processor.
        constexpr double scoring_rate = 50e6;
        constexpr double decoding_rate = 120e6;
        const double pixels = static_cast<double>(reference.codec->width) * reference.codec->height;
        const int64_t scored = divide_up(frames, request.subsample);
        const auto rounds = static_cast<double>(divide_up(
            scored, request.engine.threads > 0 ? request.engine.threads : processor_count()));
        scoring_seconds = rounds * pixels * static_cast<double>(inputs.size() - 1) / scoring_rate;
        decoding_seconds = static_cast<double>(frames) * pixels *
                           static_cast<double>(inputs.size()) / (decoding_rate * processor_count());
    }

    int64_t frames = 0; ///< 0 where unknown.
    double scoring_seconds = INFINITY;
    double decoding_seconds = INFINITY;
};

// What it takes to open each.
constexpr double gpu_engine_seconds = 0.35;
constexpr double gpu_decoder_seconds = 1;

bool stays_on_cpu(const ScoreRequest& request, const Estimate& estimate) {
    const bool is_free = request.engine.backend == S2VK_BACKEND_AUTO &&
                         request.engine.xyb != S2VK_XYB_GPU && request.devices.empty() &&
                         request.driver.empty();
    return request.engine.backend == S2VK_BACKEND_CPU ||
           (is_free && estimate.scoring_seconds < gpu_engine_seconds);
}

std::optional<Split> choose_split(const Run& run, const Estimate& estimate) {
    const ScoreRequest& request = run.request;
    const bool is_on_cpu = stays_on_cpu(request, estimate);
    const bool is_asked = request.jobs > 1 || request.gpu_jobs > 0 || request.names_hardware();
    const bool starts_late = run.pairing.window.first > 0 || run.pairing.offset != 0;
    if (!is_asked && (request.jobs == 1 || (is_on_cpu && !starts_late))) {
        return std::nullopt;
    }
    const bool is_worth_hardware =
        request.gpu_jobs > 0 || (!is_on_cpu && estimate.decoding_seconds > gpu_decoder_seconds);
    return Split{.uses_hardware =
                     request.names_hardware() || (request.decoder == "auto" && is_worth_hardware),
                 .is_optional = !is_asked && !starts_late,
                 .skips_ahead = run.pairing.window.first > 0,
                 .likely_frames = estimate.frames};
}

/// Tries the fastest way first. Each gives the same rows, so the next carries on from the last.
Outcome score_somehow(const Run& run, const Estimate& estimate, Recorder& recorder) {
    std::optional<Split> split = choose_split(run, estimate);
    try {
        if (split && !run.request.also.empty()) {
            throw NeedsOnePass("--also takes the frames in order");
        }
        for (const Input& input : run.inputs) {
            if (split) {
                FrameIndex::check(input);
            }
        }
        while (split) {
            try {
                return score_in_segments(run, *split);
            } catch (const pairing::Unsettled& reason) {
                if (!std::exchange(split->skips_ahead, false)) {
                    throw NeedsOnePass(reason.what());
                }
                run.console.detail(std::string("Decoding from the start: ") + reason.what());
                recorder.rewind();
            }
        }
    } catch (const NeedsOnePass& reason) {
        const std::string line = std::string("Decoding in one pass, in software: ") + reason.what();
        run.request.jobs > 1 || run.request.names_hardware() ? run.console.show(line)
                                                             : run.console.detail(line);
        recorder.rewind();
    }
    return score_in_one_pass(run);
}

std::string refusal_text(const S2vkNote& note, const Run& run) {
    const std::string name = run.inputs[note.input].quoted();
    if (note.kind == S2VK_NOTE_NEEDS_OFFSET && run.inputs.size() > 2) {
        return name + " does not start where the other encodes do. Score it by itself, and join "
                      "the logs with `report`";
    }
    return word(note, name, Syntax::command);
}

Outcome score_aligned(Run run, const Estimate& estimate, Recorder& recorder) {
    bool may_align = !run.request.offset && run.pairing.sync == S2VK_SYNC_AUTO &&
                     std::ranges::none_of(run.inputs, &Input::is_live);
    while (true) {
        recorder.start(run.pairing, may_align);
        try {
            return score_somehow(run, estimate, recorder);
        } catch (const pairing::Refusal& refusal) {
            const S2vkNote& note = refusal.note();
            if (note.kind == S2VK_NOTE_NEEDS_ALIGN && !recorder.has_written()) {
                recorder.start(run.pairing, may_align); // its rows rest on a guess
            }
            // An encode with frames of its own in front is left to the user: they would go
            // unscored.
            if (!std::exchange(may_align, false) || note.kind != S2VK_NOTE_NEEDS_OFFSET ||
                note.count <= 0 || recorder.has_written()) {
                throw std::runtime_error(refusal_text(note, run));
            }
            run.pairing.offset = note.count;
            run.console.show(std::format("Note: {} is an excerpt from frame {} of the reference, "
                                         "and is scored as with --offset {}.",
                                         run.inputs[note.input].quoted(), note.count, note.count));
        }
    }
}

} // namespace

Input open_reference(const std::string& name, const ReadOptions& reading,
                     const TagOverrides& tags) {
    std::vector<Input> rungs = open_inputs(name, reading, tags);
    return std::move(*std::ranges::max_element(rungs, {}, [](const Input& rung) {
        return std::pair(rung.stream.codec->width * rung.stream.codec->height,
                         rung.stream.codec->bit_rate);
    }));
}

Record score(const ScoreRequest& request, std::span<const S2vkLogSink> sinks) {
    destroy_left_objects();
    OpenFiles files = open_files(request);
    const pairing::Settings pairing = pairing_settings(request, files.inputs);
    const Estimate estimate(request, files.inputs, pairing.window);
    Console console(divide_up(estimate.frames, request.subsample), request.verbose);
    Gpus gpus(request, stays_on_cpu(request, estimate),
              estimate.decoding_seconds > 4 * gpu_decoder_seconds, console);

    std::stop_source stop;
    Recorder recorder(request, files.groups.size(), sinks,
                      std::async(std::launch::async,
                                 [&] {
                                     return command_settings(request, files.inputs, files.groups,
                                                             stop.get_token());
                                 }),
                      console);
    const ScopeExit stop_reading([&] { stop.request_stop(); });
    Outcome outcome;
    try {
        outcome = score_aligned({request, files.inputs, pairing, gpus, console, recorder}, estimate,
                                recorder);
    } catch (const std::exception&) {
        recorder.abandon();
        throw;
    }
    return recorder.finish(outcome);
}

void require_undamaged(const Totals& totals) {
    if (!totals.faults.empty()) {
        throw std::runtime_error("the scores are incomplete: " + totals.faults.front());
    }
}

} // namespace s2vk
