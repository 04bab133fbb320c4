#include "actions.hpp"

#include <algorithm>
#include <ostream>

#include "analysis/clips.hpp"
#include "analysis/summary.hpp"
#include "logs/merge.hpp"
#include "report/text.hpp"
#include "scoring/score.hpp"
#include "stills/animation.hpp"
#include "stills/compare.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

std::vector<std::string> names_of(const std::vector<EncodeFile>& files) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), &EncodeFile::name);
    return names;
}

bool is_pair_of_pictures(const Record& run) {
    const pairing::Tally& counts = run.totals.inputs[0];
    return run.inputs() == 1 && run.rows.size() == 1 && counts.unpaired_distorted == 0 &&
           counts.unpaired_reference == 0 && run.settings.at("n_subsample") == 1 &&
           !run.settings.contains("segment") && !run.totals.cut_short;
}

void check_options(const ScoreRequest& request, const Outputs& outputs, InputKind kind) {
    if (kind == InputKind::list && !outputs.report.empty()) {
        throw std::runtime_error("--report takes one reference and up to 16 files, and no folders");
    }
    if (kind != InputKind::videos && !request.also.empty()) {
        throw std::runtime_error("--also is for video: FFmpeg's metrics do not see a picture's "
                                 "profile or transparency");
    }
}

void present_run(Record run, Destination& destination) {
    const bool is_bare_score = is_pair_of_pictures(run);
    const std::string pace = frame_count(run.rows.size()) + " at " + fixed(run.totals.fps, 1);
    const std::vector<Study> clips = clips_of({std::move(run)});
    if (is_bare_score) {
        destination.text() << fixed(clips[0].encodes[0].samples[0].score) << "\n";
        destination.conclude(clips, summarise(clips));
    } else {
        tell("Scored " + pace + " fps (" + clips[0].scored_on + ")");
        destination.present(clips);
    }
}

} // namespace

void compare(const ScoreRequest& request, const Outputs& outputs) {
    std::vector<std::string> inputs = names_of(request.encodes);
    inputs.push_back(request.reference);
    Destination destination(outputs, inputs);
    const InputKind kind = kind_of_inputs(request);
    check_options(request, outputs, kind);
    if (kind == InputKind::stills || kind == InputKind::list) {
        if (const auto run = compare_stills(request, kind, destination, outputs.pool)) {
            destination.write_report(clips_of({*run}));
        }
    } else {
        const std::vector<S2vkLogSink> sinks = destination.sinks();
        Record run = kind == InputKind::animations ? score_animations(request, sinks)
                                                   : score(request, sinks);
        const Totals totals = run.totals;
        if (request.shard.count > 1) {
            tell("Scored " + frame_count(run.rows.size()) + " of shard " +
                 std::to_string(request.shard.index + 1) + "/" +
                 std::to_string(request.shard.count));
        } else {
            present_run(std::move(run), destination);
        }
        require_undamaged(totals);
    }
    destination.judge();
}

void report(const std::vector<EncodeFile>& logs, const Outputs& outputs) {
    Destination destination(outputs, names_of(logs));
    std::vector<Record> runs;
    for (const EncodeFile& log : logs) {
        Record& run = runs.emplace_back(read_record(log.name));
        run.group = log.group;
    }
    destination.present(clips_of(std::move(runs), outputs.anchor));
    destination.judge();
}

void merge(const std::vector<std::string>& logs, const Outputs& outputs) {
    Destination destination(outputs, logs);
    std::vector<Record> shards(logs.size());
    std::ranges::transform(logs, shards.begin(), read_record);
    const Record run = merge_shards(std::move(shards));
    write_log(run, destination.sinks());
    destination.present(clips_of({run}, outputs.anchor));
    destination.judge();
}

} // namespace s2vk
