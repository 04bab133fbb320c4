#include "stills/scoring.hpp"

#include <deque>
#include <mutex>

#include "color/area.hpp"
#include "color/tags.hpp"
#include "interruption.hpp"
#include "report/settings.hpp"
#include "session/notes.hpp"
#include "stills/playback.hpp"

namespace s2vk {
namespace {

/// Decodes a still reference once for all of its encodes.
class SharedReference {
public:
    SharedReference(std::filesystem::path path, int threads)
        : path_(std::move(path)), threads_(threads) {}

    Playback open() {
        const std::scoped_lock lock(mutex_);
        Playback opened = still_ ? *still_ : Playback(path_, threads_);
        if (!opened.is_animated()) {
            still_ = opened;
        }
        return opened;
    }

private:
    std::filesystem::path path_;
    int threads_;
    std::mutex mutex_;
    std::optional<Playback> still_;
};

std::string lone_orientation(const Still& reference, const Still& distorted) {
    if (reference.was_turned == distorted.was_turned) {
        return {};
    }
    return "only " + input_name(reference.was_turned ? 1 : 0, 1) +
           " has an orientation tag, which is applied";
}

void note_setup(const S2vkSetup& setup, std::vector<std::string>& notes) {
    const S2vkFormat& format = setup.inputs.distorted[0];
    const Size reference = size_of(setup.inputs.reference);
    if (is_cut(setup.inputs)) {
        notes.push_back("it is cropped or padded, so only " +
                        common_area_name(setup.area, reference) + " is scored");
    } else if (size_of(format) != reference) {
        notes.push_back(std::format("it is resampled from {}x{} to the reference's size",
                                    format.width, format.height));
    }
    if (is_hdr(format.transfer)) {
        notes.emplace_back("the metric was fitted on SDR: compare HDR scores only with each other");
    }
}

/// Scores one pair at a time, each at its own size and in its own colours.
class StillScorer {
public:
    StillScorer(const StillOptions& options, int threads)
        : options_(options), scorer_(engine_settings(threads)) {}

    StillScore score(Playback distorted, Playback reference) {
        const std::string turned = lone_orientation(reference.first(), distorted.first());
        // Alpha that hides nothing would only double the work.
        if (!reference.is_animated() && !distorted.is_animated() && reference.first().is_opaque() &&
            distorted.first().is_opaque()) {
            reference.ignore_alpha();
            distorted.ignore_alpha();
        }
        std::array inputs = {std::move(distorted), std::move(reference)};
        const std::scoped_lock lock(mutex_);
        try {
            StillScore result = mean_of_frames(inputs);
            if (!turned.empty()) {
                result.notes.push_back(turned);
            }
            return result;
        } catch (const std::runtime_error& failure) {
            while (scorer_.collect(/*wait=*/true)) {
            }
            throw std::runtime_error((turned.empty() ? "" : turned + ", and ") + failure.what());
        }
    }

private:
    S2vkSettings engine_settings(int threads) {
        S2vkSettings settings = options_.engine;
        settings.threads = threads;
        settings.message_opaque = &warnings_;
        settings.message = [](void* warnings, S2vkSeverity severity, const char* text) {
            if (severity == S2VK_WARNING) {
                static_cast<std::vector<std::string>*>(warnings)->emplace_back(text);
            }
        };
        return settings;
    }

    StillScore mean_of_frames(std::span<Playback> inputs) {
        warnings_.clear();
        StillScore result;
        const std::array names = {input_name(0, 1), input_name(1, 1)};
        const auto tallies = play_all(inputs, names, options_, scorer_, [&](const auto& output) {
            if (!output.has_scores()) {
                return;
            }
            for (const Metric& metric : metrics) {
                result.score.*metric.value += output.row.pairs[0].score.*metric.value;
            }
            result.pixels += size_of(output.scored.pictures.back()->format).area();
            ++result.frames;
        });
        if (result.frames == 0) {
            throw std::runtime_error("no frame was scored");
        }
        for (const Metric& metric : metrics) {
            result.score.*metric.value /= static_cast<double>(result.frames);
        }
        result.score.scored = 1;
        result.setup = setup_json(*scorer_.setup());
        result.notes = warnings_;
        note_setup(*scorer_.setup(), result.notes);
        for (const S2vkNote& note : notes_of(0, tallies[0])) {
            result.notes.push_back(word(note, "it", Syntax::command));
        }
        return result;
    }

    const StillOptions& options_;
    std::mutex mutex_;
    std::vector<std::string> warnings_;
    Scorer scorer_;
};

} // namespace

std::vector<StillScore> score_stills(const StillOptions& options,
                                     std::span<const StillPair> pairs) {
    const int threads = options.engine.threads;
    const int workers = static_cast<int>(std::min<size_t>(threads, pairs.size()));
    const int threads_each = threads / workers;

    std::vector<std::shared_ptr<SharedReference>> references;
    for (size_t index = 0; index < pairs.size(); ++index) {
        const std::filesystem::path& path = pairs[index].reference;
        references.push_back(index > 0 && path == pairs[index - 1].reference
                                 ? references.back()
                                 : std::make_shared<SharedReference>(path, threads_each));
    }
    // The workers share a device, but each scores on the CPU by itself.
    std::deque<StillScorer> scorers;
    const bool on_cpu = options.engine.backend == S2VK_BACKEND_CPU;
    while (std::ssize(scorers) < (on_cpu ? workers : 1)) {
        scorers.emplace_back(options, on_cpu ? 1 : threads);
    }

    std::vector<StillScore> scores(pairs.size());
    ThreadPool(workers).for_each(static_cast<int>(pairs.size()), [&](int index, int worker) {
        throw_if_interrupted();
        try {
            // Moved, so that a reference is freed after its last encode.
            std::future<Playback> reference =
                std::async(threads_each > 1 ? std::launch::async : std::launch::deferred,
                           [shared = std::move(references[index])] { return shared->open(); });
            Playback distorted(pairs[index].distorted, threads_each);
            scores[index] =
                scorers[worker % scorers.size()].score(std::move(distorted), reference.get());
            scores[index].bytes = static_cast<int64_t>(file_size(pairs[index].distorted));
        } catch (const std::runtime_error& failure) {
            scores[index].failure = failure.what();
        }
    });
    throw_if_interrupted();
    return scores;
}

} // namespace s2vk
