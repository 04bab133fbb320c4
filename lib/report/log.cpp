#include "report/log.hpp"

#include <algorithm>
#include <cmath>
#include <exception>

#include "base/guard.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

/// Kept after the last row of a JSON file, which is then valid even if the process is killed.
constexpr std::string_view json_ending = "\n]}\n";

/// An object's members, one to a line, without its braces.
std::string member_lines(const Json& object) {
    std::string text;
    for (const auto& [key, value] : object.items()) {
        text += (text.empty() ? "\"" : ",\n\"") + key + "\": " + to_text(value);
    }
    return text;
}

void check_finite(const Row& row) {
    for (const S2vkLogPair& pair : row.pairs) {
        for (const Metric& metric : metrics) {
            if (pair.score.scored && !std::isfinite(pair.score.*metric.value)) {
                throw Error(S2VK_ERROR_INVALID, "frame " + std::to_string(pair.frame) +
                                                    " has no finite score: do its pictures hold "
                                                    "NaN or infinity?");
            }
        }
    }
}

} // namespace

S2vkLogFormat format_of(const S2vkLogSink& sink) {
    if (sink.format != S2VK_LOG_AUTO) {
        return sink.format;
    }
    const std::string name = lower_case(sink.path);
    if (name.ends_with(".csv")) {
        return S2VK_LOG_CSV;
    }
    return name.ends_with(".jsonl") || name.ends_with(".ndjson") ? S2VK_LOG_JSONL : S2VK_LOG_JSON;
}

void Series::add(const S2vkWorstFrame& frame) {
    scores_.push_back(frame.score);
    worst_.insert(std::ranges::upper_bound(worst_, frame.score, {}, &S2vkWorstFrame::score), frame);
    if (worst_.size() > S2VK_WORST_FRAMES) {
        worst_.pop_back();
    }
}

Log::Sink::Sink(const char* path, S2vkLogFormat wanted)
    : format(format_of({path, wanted})), file(path) {}

Log::Log(std::span<const S2vkLogSink> sinks, size_t inputs) : series_(inputs) {
    for (const S2vkLogSink& sink : sinks) {
        if (sink.path != nullptr) {
            sinks_.emplace_back(sink.path, sink.format);
        }
    }
}

Log::~Log() {
    if (started_) {
        std::string unreported;
        guarded(unreported, [this] { finish({}); });
    }
}

template <class Write> void Log::for_each_sink(const Write& write) {
    std::exception_ptr failure;
    for (auto sink = sinks_.begin(); sink != sinks_.end();) {
        try {
            write(sink->format, sink->file);
            ++sink;
        } catch (const Error&) {
            failure = failure ? failure : std::current_exception();
            sink = sinks_.erase(sink);
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void Log::start() {
    if (std::exchange(started_, true)) {
        return;
    }
    const Json also = settings_.value("also", Json::array());
    for (size_t metric = 0; metric < other_metrics.size(); ++metric) {
        if (std::ranges::count(also, Json(other_metrics[metric].key)) > 0) {
            others_.push_back(metric);
        }
    }
    const Json heading = {
        {"version", S2VK_VERSION}, {"log_format", log_format_version}, {"settings", settings_}};
    for_each_sink([&](S2vkLogFormat format, OutputFile& file) {
        if (format == S2VK_LOG_JSON) {
            file.append("{" + member_lines(heading) + ",\n\"frames\": [", json_ending);
        } else if (format == S2VK_LOG_JSONL) {
            file.append(to_text(heading) + "\n");
        } else {
            file.append(format == S2VK_LOG_CSV ? csv_heading(series_.size(), others_) + "\n" : "");
        }
    });
}

void Log::add(const Row& row) {
    if (finished_) {
        throw Error(S2VK_ERROR_INVALID, "the log is already finished");
    }
    check_finite(row);
    start();
    for (size_t input = 0; input < series_.size(); ++input) {
        if (const S2vkLogPair& pair = row.pairs[input]; pair.score.scored) {
            series_[input].add({pair.frame, row.time, as_printed(pair.score.score)});
        }
    }
    const char* separator = std::exchange(has_rows_, true) ? ",\n" : "\n";
    for_each_sink([&](S2vkLogFormat format, OutputFile& file) {
        if (format == S2VK_LOG_JSON) {
            file.append(separator + json_row(row), json_ending);
        } else if (format == S2VK_LOG_JSONL) {
            file.append(json_row(row) + "\n");
        } else {
            file.append((format == S2VK_LOG_CSV ? csv_row(row, others_) : stats_row(row)) + "\n");
        }
    });
}

void Log::finish(const Totals& totals) {
    if (finished_) {
        return;
    }
    start();
    finished_ = true;
    const Json ending = summary(totals);
    for_each_sink([&](S2vkLogFormat format, OutputFile& file) {
        if (format == S2VK_LOG_JSON) {
            file.append("\n],\n" + member_lines(ending) + "}\n");
        } else if (format == S2VK_LOG_JSONL) {
            file.append(to_text(ending) + "\n");
        }
        file.close();
    });
}

// The JSON library prints NaN as null.
Json Log::summary(const Totals& totals) const {
    Json summary;
    for (size_t input = 0; input < series_.size(); ++input) {
        const Statistics statistics(series_[input].scores());
        for (const char* name : statistic_names) {
            summary["pooled_metrics"][input_key("ssimulacra2", input)][name] =
                as_printed(statistics[name]);
        }
        write_tally(summary, input,
                    input < totals.inputs.size() ? totals.inputs[input] : pairing::Tally{});
    }
    if (!changes_.empty()) {
        summary["changes"] = changes_;
    }
    summary["complete"] = !totals.cut_short;
    if (!totals.faults.empty()) {
        summary["faults"] = totals.faults;
    }
    summary["fps"] = as_printed(totals.fps, 2);
    return summary;
}

} // namespace s2vk
