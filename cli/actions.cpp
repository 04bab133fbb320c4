#include "actions.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "logs/merge.hpp"
#include "report/text.hpp"
#include "report_page/html_report.hpp"
#include "results/plain_text.hpp"
#include "scoring/score.hpp"
#include "stills/animation.hpp"
#include "stills/compare.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

bool same_file(const std::string& first, const std::string& second) {
    std::error_code unknown;
    return first == second || fs::equivalent(first, second, unknown) ||
           fs::absolute(first).lexically_normal() == fs::absolute(second).lexically_normal();
}

std::vector<std::string> names_of(const std::vector<EncodeFile>& files) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), &EncodeFile::name);
    return names;
}

/// Where results go. Making one shows, before any work, whether they can.
class Destination {
public:
    Destination(const Outputs& outputs, std::vector<std::string> inputs) : outputs_(outputs) {
        std::erase(inputs, "-");
        for (const std::string* path : {&outputs.log, &outputs.stats_file, &outputs.report}) {
            if (path->empty()) {
                continue;
            }
            if (std::ranges::any_of(inputs, [&](auto& other) { return same_file(*path, other); })) {
                throw std::runtime_error("'" + *path + "' is also an input or another output");
            }
            inputs.push_back(*path);
            output_is_taken_ = output_is_taken_ || *path == "-";
        }
        if (!outputs.report.empty()) {
            report_.emplace(outputs.report);
        }
    }

    [[nodiscard]] std::vector<S2vkLogSink> sinks() const {
        std::vector<S2vkLogSink> sinks{{outputs_.log.c_str(), outputs_.log_format},
                                       {outputs_.stats_file.c_str(), S2VK_LOG_STATS}};
        std::erase_if(sinks, [](const S2vkLogSink& sink) { return *sink.path == '\0'; });
        return sinks;
    }

    [[nodiscard]] std::ostream& text() const { return output_is_taken_ ? std::cerr : std::cout; }

    void present(const Study& study) {
        const Findings findings(study);
        print_findings(text(), study, findings, outputs_.pool);
        add_notes_and_report(study);
    }

    void add_notes_and_report(const Study& study) {
        text().flush();
        for (const std::string& caveat : study.caveats) {
            tell("Note: " + caveat);
        }
        write_report(study);
    }

    void write_report(const Study& study) {
        if (!report_) {
            return;
        }
        const Report report = html_report({&study, 1});
        for (const std::string& note : report.notes) {
            tell("Note: " + note);
        }
        report_->replace(report.html);
    }

private:
    const Outputs& outputs_;
    std::optional<OutputFile> report_;
    bool output_is_taken_ = false;
};

bool is_pair_of_pictures(const Record& run) {
    const pairing::Tally& counts = run.totals.inputs[0];
    return run.inputs() == 1 && run.rows.size() == 1 && counts.unpaired_distorted == 0 &&
           counts.unpaired_reference == 0 && run.settings.at("n_subsample") == 1 &&
           !run.settings.contains("segment") && !run.totals.cut_short;
}

} // namespace

void compare(const ScoreRequest& request, const Outputs& outputs) {
    std::vector<std::string> inputs = names_of(request.encodes);
    inputs.push_back(request.reference);
    Destination destination(outputs, inputs);
    const InputKind kind = kind_of_inputs(request);
    if (kind == InputKind::list && !outputs.report.empty()) {
        throw std::runtime_error("--report takes one reference and up to 16 files, and no folders");
    }
    if (kind == InputKind::stills || kind == InputKind::list) {
        if (const auto run = compare_stills(request, kind, destination.sinks(), destination.text(),
                                            outputs.pool)) {
            const Study study = Study::of({&*run, 1});
            destination.write_report(study);
        }
        return;
    }
    const Record run =
        (kind == InputKind::animations ? score_animations : score)(request, destination.sinks());
    if (request.shard.count > 1) {
        tell("Scored " + frame_count(run.rows.size()) + " of shard " +
             std::to_string(request.shard.index + 1) + "/" + std::to_string(request.shard.count));
    } else if (const Study study = Study::of({&run, 1}); is_pair_of_pictures(run)) {
        destination.text() << fixed(study.encodes[0].samples[0].score) << "\n";
        destination.add_notes_and_report(study);
    } else {
        tell("Scored " + frame_count(run.rows.size()) + " at " + fixed(run.totals.fps, 1) +
             " fps (" + study.scored_on + ")");
        destination.present(study);
    }
    if (!run.totals.faults.empty()) {
        throw std::runtime_error("the scores are incomplete: " + run.totals.faults.front());
    }
}

void report(const std::vector<EncodeFile>& logs, const Outputs& outputs) {
    Destination destination(outputs, names_of(logs));
    std::vector<Record> runs(logs.size());
    std::ranges::transform(names_of(logs), runs.begin(), read_record);
    Study study = Study::of(runs);
    auto encode = study.encodes.begin();
    for (size_t log = 0; log < logs.size(); ++log) {
        for (size_t input = 0; input < runs[log].inputs(); ++input, ++encode) {
            encode->group = logs[log].group.empty() ? encode->group : logs[log].group;
        }
    }
    destination.present(study);
}

void merge(const std::vector<std::string>& logs, const Outputs& outputs) {
    Destination destination(outputs, logs);
    std::vector<Record> shards(logs.size());
    std::ranges::transform(logs, shards.begin(), read_record);
    const Record run = merge_shards(std::move(shards));
    write_log(run, destination.sinks());
    destination.present(Study::of({&run, 1}));
}

} // namespace s2vk
