#include "logs/merge.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "report/settings.hpp"

namespace s2vk {
namespace {

constexpr int64_t end_of_file = std::numeric_limits<int64_t>::max();

int64_t end_of(const Record& shard) {
    return shard.segment().end > 0 ? shard.segment().end : end_of_file;
}

std::string frames_text(int64_t first, int64_t end) {
    return "reference frames " + std::to_string(first) + " to " +
           (end == end_of_file ? "the end" : std::to_string(end - 1));
}

bool same_formats(const Json& first, const Json& second) {
    return same_values(first.at("reference"), second.at("reference")) &&
           same_values(first.at("distorted"), second.at("distorted"));
}

void require_same_job(const Record& previous, const Record& next) {
    if (previous.inputs() != next.inputs()) {
        throw std::runtime_error("'" + previous.origin + "' and '" + next.origin +
                                 "' have different numbers of inputs");
    }
    std::vector<std::string> pointers{"/mode",   "/chroma",      "/sync",
                                      "/offset", "/n_subsample", "/overrides"};
    require_same_file(previous, next, "reference");
    for (size_t input = 0; input < next.inputs(); ++input) {
        require_same_file(previous, next, "distorted/" + std::to_string(input));
    }
    // With the same files and overrides, another format is a change in the stream itself.
    const bool files_known = previous.settings.contains("files") && next.settings.contains("files");
    if (!files_known && !same_formats(previous.last_setup(), next.settings)) {
        pointers.insert(pointers.end(), {"/reference", "/distorted"});
    }
    require_same(previous, next, pointers);
}

std::string coverage_faults(const std::vector<Record>& shards) {
    std::string faults;
    const Record* furthest = nullptr;
    int64_t covered = 0;
    for (const Record& shard : shards) {
        const int64_t first = shard.segment().first;
        if (first > covered) {
            faults += "\n  gap: no log has " + frames_text(covered, first);
        } else if (first < covered && furthest != nullptr) {
            faults += "\n  overlap: '" + furthest->origin + "' and '" + shard.origin +
                      "' both have " + frames_text(first, std::min(covered, end_of(shard)));
        }
        if (shard.totals.cut_short) {
            faults += "\n  gap: '" + shard.origin + "' was cut short and lacks some of " +
                      frames_text(first, end_of(shard));
        }
        if (end_of(shard) > covered) {
            covered = end_of(shard);
            furthest = &shard;
        }
    }
    if (covered != end_of_file) {
        faults += "\n  gap: no log has " + frames_text(covered, end_of_file);
    }
    return faults;
}

void require_same_seam(const Record& previous, const Record& next) {
    for (size_t input = 0; input < next.inputs(); ++input) {
        const auto& before = previous.totals.inputs[input].last_seam;
        const auto& after = next.totals.inputs[input].first_seam;
        if (before && after && !before->agrees(*after)) {
            throw std::runtime_error(
                "'" + previous.origin + "' and '" + next.origin +
                "' pair the frames differently where they meet; score both with --jobs 1");
        }
    }
}

void add_totals(Totals& sum, const Totals& part) {
    for (size_t input = 0; input < sum.inputs.size(); ++input) {
        sum.inputs[input].append(part.inputs[input]);
    }
    sum.fps += part.fps;
    sum.cut_short = sum.cut_short || part.cut_short;
}

void append(Record& whole, Record next) {
    if (!next.rows.empty() && !same_formats(whole.last_setup(), next.settings)) {
        Json change = {{"frameNum", next.rows.front().frame()}};
        for (const char* key : {"backend", "device", "xyb", "reference", "distorted"}) {
            change[key] = next.settings.at(key);
        }
        whole.changes.push_back(std::move(change));
    }
    whole.changes.insert(whole.changes.end(), next.changes.begin(), next.changes.end());
    std::ranges::move(next.rows, std::back_inserter(whole.rows));
    add_totals(whole.totals, next.totals);
    set_segment(whole.settings, {whole.segment().first, next.segment().end});
}

} // namespace

Record merge_shards(std::vector<Record> shards) {
    std::ranges::stable_sort(shards, {}, [](const Record& shard) { return shard.segment().first; });
    for (size_t next = 1; next < shards.size(); ++next) {
        require_same_job(shards[next - 1], shards[next]);
    }
    if (const std::string faults = coverage_faults(shards); !faults.empty()) {
        throw std::runtime_error("the logs do not add up to one run:" + faults);
    }
    for (size_t next = 1; next < shards.size(); ++next) {
        require_same_seam(shards[next - 1], shards[next]);
    }
    Record whole = std::move(shards.front());
    for (size_t next = 1; next < shards.size(); ++next) {
        append(whole, std::move(shards[next]));
    }
    return whole;
}

void finish_log(Log& log, const Record& run) {
    for (const Json& change : run.changes) {
        log.add_change(change);
    }
    log.finish(run.totals);
}

void write_log(const Record& run, std::span<const S2vkLogSink> sinks) {
    Log log(sinks, run.inputs());
    write_log(log, run);
}

void write_log(Log& log, const Record& run) {
    log.set_settings(run.settings);
    for (const Row& row : run.rows) {
        log.add(row);
    }
    finish_log(log, run);
}

} // namespace s2vk
