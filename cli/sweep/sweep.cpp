#include "sweep/sweep.hpp"

#include <atomic>
#include <deque>
#include <format>
#include <set>

#include "analysis/clips.hpp"
#include "base/processors.hpp"
#include "base/thread_pool.hpp"
#include "logs/single_input.hpp"
#include "report/text.hpp"
#include "scoring/score.hpp"
#include "sweep/kept_encode.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

struct Job {
    KeptEncode encode;
    std::optional<Record> log{};
    std::future<void> encoding{}; ///< Where it has been started.
};

/// One recipe's encodes of one clip. They are framed alike, so they can be scored in one pass.
struct Series {
    const Footage* clip;
    const Recipe* recipe;
    std::vector<Job> jobs{};
};

/// What decides the scores of given files.
Json scoring_rules(const ScoreRequest& scoring) {
    return {{"version", s2vk_version()},
            {"mode", scoring.engine.mode},
            {"chroma", scoring.engine.chroma},
            {"sync", scoring.sync},
            {"align", scoring.align},
            {"every", scoring.subsample},
            {"overrides", scoring.overrides},
            {"also", scoring.also},
            {"film_grain", scoring.encode_reading.film_grain}};
}

std::set<int, std::greater<>> heights_of(const Footage& clip, const std::vector<int>& wanted) {
    if (wanted.empty()) {
        return {0};
    }
    std::set<int, std::greater<>> heights;
    for (const int height : wanted) {
        heights.insert(std::min(height, clip.height));
    }
    if (std::ranges::max(wanted) > clip.height) {
        tell(printable(std::format("Note: {} has {} lines, and is not scaled up.",
                                   clip.input.quoted(), clip.height)));
    }
    return heights;
}

std::vector<Series> plan(const SweepRequest& request, const std::deque<Footage>& clips,
                         const Json& rules) {
    std::vector<Series> all;
    std::set<std::string> planned;
    for (const Footage& clip : clips) {
        const std::filesystem::path folder = clip_folder(request.folder, clip);
        const auto heights = heights_of(clip, request.heights);
        for (const Recipe& recipe : request.recipes) {
            Series& series = all.emplace_back(&clip, &recipe);
            for (const int height : heights) {
                for (const Setting& setting : recipe.settings) {
                    const KeptEncode encode(folder, clip, recipe, setting, height);
                    if (planned.insert(encode.video()).second &&
                        std::ssize(planned) % request.shard.count ==
                            (request.shard.index + 1) % request.shard.count) {
                        series.jobs.push_back({encode, encode.find_log(rules)});
                    }
                }
            }
        }
    }
    return all;
}

/// Runs encodes side by side. After a failure it starts no more, and those under way may finish.
class Encoders {
public:
    Encoders(const FfmpegProgram& ffmpeg, int parallel) : ffmpeg_(ffmpeg), pool_(parallel) {}

    void start(std::vector<Series>& all) {
        std::vector<Job*> wanted;
        std::map<const Recipe*, const Job*> firsts;
        size_t kept = 0;
        for (Series& series : all) {
            for (Job& job : series.jobs) {
                if (job.log || job.encode.is_encoded()) {
                    ++kept;
                } else {
                    wanted.push_back(&job);
                    firsts.emplace(series.recipe, &job);
                }
            }
        }
        if (kept > 0) {
            tell(std::format("Kept {} of {} encodes from before", kept, kept + wanted.size()));
        }
        // A slip in the last encoder's options should not show only after hours.
        pool_.for_each(static_cast<int>(firsts.size()), [&](int index, int /*worker*/) {
            std::next(firsts.begin(), index)->second->encode.rehearse(ffmpeg_);
        });
        for (Job* job : wanted) {
            job->encoding = pool_.post(
                [this, job, count = wanted.size()](int /*worker*/) { encode(job->encode, count); });
        }
    }

private:
    // Jobs start in order, so whoever waits for them in order meets the failure before any that
    // was passed over.
    void encode(const KeptEncode& wanted, size_t count) {
        if (has_failed_) {
            return;
        }
        try {
            const EncodeTime time = wanted.encode(ffmpeg_);
            tell(printable(std::format("Encoded {}/{}: {}, in {} s", ++finished_, count,
                                       wanted.label(), fixed(time.wall_seconds, 1))));
        } catch (const std::exception&) {
            has_failed_ = true;
            throw;
        }
    }

    const FfmpegProgram& ffmpeg_;
    std::atomic<bool> has_failed_ = false;
    std::atomic<size_t> finished_ = 0;
    ThreadPool pool_;
};

void score_pass(std::span<Job*> jobs, const Series& series, ScoreRequest scoring,
                const Json& rules) {
    scoring.reference = series.clip->input.name;
    for (Job* job : jobs) {
        if (job->encoding.valid()) {
            job->encoding.get();
        }
        scoring.encodes.push_back({job->encode.video(), series.recipe->name});
    }
    const Record run = score(scoring, {});
    require_undamaged(run.totals);
    for (size_t input = 0; input < jobs.size(); ++input) {
        jobs[input]->log = jobs[input]->encode.save_log(single_input(run, input), rules);
    }
}

void score_series(Series& series, const ScoreRequest& scoring, const Json& rules) {
    std::vector<Job*> unscored;
    for (Job& job : series.jobs) {
        if (!job.log) {
            unscored.push_back(&job);
        }
    }
    for (std::span<Job*> rest = unscored; !rest.empty();) {
        const size_t count = std::min<size_t>(rest.size(), S2VK_MAX_DISTORTED);
        score_pass(rest.first(count), series, scoring, rules);
        rest = rest.subspan(count);
    }
}

/// Few encoders keep more than four processors busy, and none keeps all busy all the time.
int default_parallel() {
    return std::max(processor_count() / 4, 2);
}

std::vector<Record> make_logs(const SweepRequest& request, const std::deque<Footage>& clips,
                              const ScoreRequest& scoring) {
    const Json rules = scoring_rules(scoring);
    std::vector<Series> all = plan(request, clips, rules);
    const FfmpegProgram ffmpeg(request.ffmpeg, scoring.verbose);
    Encoders encoders(ffmpeg, request.parallel > 0 ? request.parallel : default_parallel());
    encoders.start(all);
    std::vector<Record> logs;
    for (Series& series : all) {
        score_series(series, scoring, rules);
        for (Job& job : series.jobs) {
            logs.push_back(std::move(job.log).value_or(Record()));
        }
    }
    return logs;
}

} // namespace

void sweep(const SweepRequest& request, const ScoreRequest& scoring, Outputs outputs) {
    if (!outputs.anchor.empty() &&
        std::ranges::count(request.recipes, outputs.anchor, &Recipe::name) == 0) {
        throw std::runtime_error("--anchor names '" + outputs.anchor +
                                 "', and no --encoder has that name");
    }
    std::deque<Footage> clips;
    for (const std::string& name : request.clips) {
        clips.emplace_back(name, scoring);
    }
    std::filesystem::create_directories(request.folder);
    if (request.shard.count > 1) {
        tell(std::format("Shard {}/{} has its {} encodes. Once all are done, run this again "
                         "without --shard",
                         request.shard.index + 1, request.shard.count,
                         make_logs(request, clips, scoring).size()));
        return;
    }
    for (const auto& [path, name] :
         {std::pair{&outputs.report, "report.html"}, {&outputs.summary, "summary.json"}}) {
        *path = path->empty() ? (std::filesystem::path(request.folder) / name).string() : *path;
    }
    Destination destination(outputs, request.clips);
    destination.present(clips_of(make_logs(request, clips, scoring), outputs.anchor));
    tell(printable("Wrote " + outputs.report + " and " + outputs.summary));
    destination.judge();
}

} // namespace s2vk
