#include "scoring/score.hpp"

#include <algorithm>
#include <filesystem>
#include <future>
#include <list>
#include <stdexcept>

#include "base/error.hpp"
#include "base/integer.hpp"
#include "logs/merge.hpp"
#include "report/settings.hpp"
#include "scoring/jobs.hpp"
#include "scoring/messages.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

/// In the filter's order: the reference is last.
std::vector<VideoFile> probe_inputs(const ScoreRequest& request, bool to_split) {
    std::vector<ProbeRequest> requests;
    requests.reserve(request.encodes.size() + 1);
    for (const EncodeFile& encode : request.encodes) {
        requests.push_back({encode.name, to_split ? Probe::timeline : Probe::packets});
    }
    requests.push_back({request.reference, to_split ? Probe::timeline : Probe::header});
    return probe(requests);
}

Json file_json(const VideoFile& file) {
    Json entry = {{"name", file.name}};
    if (!file.is_pipe) {
        entry["path"] = fs::absolute(file.name).string();
        entry["size"] = file.size;
    }
    return entry;
}

/// What the command knows of a run and the filter does not.
Json command_settings(const ScoreRequest& request, std::span<const VideoFile> files) {
    Json distorted = Json::array();
    for (size_t input = 0; input < request.encodes.size(); ++input) {
        Json entry = file_json(files[input]);
        if (!files[input].is_pipe) {
            entry["video_bytes"] = files[input].video_bytes;
            entry["duration"] = files[input].duration;
        }
        if (const std::string& group = request.encodes[input].group; !group.empty()) {
            entry["group"] = group;
        }
        distorted.push_back(std::move(entry));
    }
    return {{"overrides", request.overrides},
            {"files", {{"reference", file_json(files.back())}, {"distorted", distorted}}}};
}

int64_t shard_frames(const ScoreRequest& request, std::span<const VideoFile> files) {
    return divide_up(std::ranges::max(files, {}, &VideoFile::packets).packets, request.shard.count);
}

/// Writes the rows of jobs that run side by side to one log, in the file's order.
class Collector {
public:
    Collector(std::span<const S2vkLogSink> sinks, size_t inputs, size_t jobs, Json added_settings,
              S2vkSegment segment)
        : log_(sinks, inputs), parts_(jobs), added_settings_(std::move(added_settings)),
          segment_(segment) {}

    /// Says whether the line was a row.
    bool take(size_t job, std::string_view line) {
        Record& part = parts_[job];
        const size_t rows = part.rows.size();
        part.take(Json::parse(line));
        write_ready_rows(/*wait_for_summaries=*/true);
        return part.rows.size() > rows;
    }

    /// After a failure with no rows, this gives an empty run and leaves the sinks alone.
    Record finish(bool succeeded, double fps) {
        write_ready_rows(/*wait_for_summaries=*/false);
        if (!succeeded && !log_.started()) {
            return {};
        }
        std::erase_if(parts_, [](const Record& part) { return part.settings.is_null(); });
        if (parts_.empty()) {
            throw std::runtime_error("ffmpeg found no frames to score");
        }
        Record whole = concatenate(std::move(parts_));
        whole.settings = full_settings(whole);
        whole.totals.fps = fps;
        whole.totals.cut_short = !succeeded;
        log_.set_settings(whole.settings);
        finish_log(log_, whole);
        return whole;
    }

private:
    [[nodiscard]] Json full_settings(const Record& part) const {
        Json settings = part.settings;
        settings.update(added_settings_);
        set_segment(settings, segment_);
        return settings;
    }

    void write_ready_rows(bool wait_for_summaries) {
        for (; current_ < parts_.size(); ++current_, written_ = 0) {
            const Record& part = parts_[current_];
            for (; written_ < part.rows.size(); ++written_) {
                if (!log_.started()) {
                    log_.set_settings(full_settings(part));
                }
                log_.add(part.rows[written_]);
            }
            if (wait_for_summaries && !part.has_summary) {
                return;
            }
        }
    }

    Log log_;
    std::vector<Record> parts_;
    Json added_settings_;
    S2vkSegment segment_;
    size_t current_ = 0;
    size_t written_ = 0; // rows of the current part
};

Record run_jobs(const ScoreRequest& request, std::span<const VideoFile> files, const Spread& spread,
                std::span<const S2vkLogSink> sinks) {
    const std::vector<Arguments> commands = job_commands(request, files, spread);
    Collector collector(sinks, request.encodes.size(), commands.size(),
                        command_settings(request, files), shard_segment(request, files.back()));
    Console console(divide_up(shard_frames(request, files), request.subsample));
    std::list<JobMessages> all_messages;
    std::vector<Program> programs;
    for (size_t job = 0; job < commands.size(); ++job) {
        JobMessages& messages =
            all_messages.emplace_back(console, job > 0 || request.shard.index > 0);
        const auto on_output = [&, job](std::string_view line) {
            if (collector.take(job, line)) {
                messages.end_lead_in();
                console.count_row();
            }
        };
        const auto on_message = [&](std::string_view line) {
            request.verbose ? console.show(std::string(line)) : messages.take(line);
        };
        programs.push_back(
            {commands[job], on_output, on_message, job_environment(spread, files.size(), job)});
    }
    const bool succeeded = run_together(programs);
    Record run = collector.finish(succeeded, console.rows_per_second());
    if (!succeeded) {
        std::ranges::for_each(all_messages, &JobMessages::show_held_back);
        throw std::runtime_error("ffmpeg failed after " + frame_count(run.rows.size()) +
                                 "; its messages are above");
    }
    return run;
}

/// What has gone down a pipe cannot be taken back for a second attempt.
bool can_be_rewritten(const S2vkLogSink& sink) {
    return std::string_view(sink.path) != "-" && !fs::is_other(sink.path);
}

/// Splits the work where the user did not say how. Gives nothing if one pass has to do.
std::optional<Record> try_in_parallel(const ScoreRequest& request, std::span<const VideoFile> files,
                                      const Spread& spread, std::span<const S2vkLogSink> sinks) {
    if (request.pairing.sync == "auto" && could_hide_an_excerpt(files, spread.jobs)) {
        return std::nullopt;
    }
    try {
        return run_jobs(request, files, spread, sinks);
    } catch (const Error&) {
        throw; // a log that cannot be written
    } catch (const std::runtime_error& failure) {
        if (interruption() != 0) {
            throw;
        }
        tell(std::string("Using one process: ") + failure.what());
        return std::nullopt;
    }
}

} // namespace

Record score(const ScoreRequest& request, std::span<const S2vkLogSink> sinks) {
    if (request.encodes.size() > S2VK_MAX_DISTORTED) {
        throw std::runtime_error("one pass takes at most " + std::to_string(S2VK_MAX_DISTORTED) +
                                 " encodes; save several passes with --log, then use `report`");
    }
    const bool split_by_user = request.jobs > 1 || request.shard.count > 1;
    auto probing = std::async(std::launch::async, probe_inputs, std::cref(request), split_by_user);
    // With --jobs this lists the GPUs, which is slow and need not wait for the files.
    Spread spread = choose_spread(request, 0);
    const std::vector<VideoFile> files = probing.get();
    if (request.jobs == 0) {
        spread = choose_spread(request, shard_frames(request, files));
    }
    if (request.jobs == 0 && spread.jobs > 1) {
        if (std::ranges::all_of(sinks, can_be_rewritten)) {
            const auto timed_files = split_by_user ? files : probe_inputs(request, true);
            if (auto run = try_in_parallel(request, timed_files, spread, sinks)) {
                return std::move(*run);
            }
        }
        spread.jobs = 1;
    }
    return run_jobs(request, files, spread, sinks);
}

} // namespace s2vk
