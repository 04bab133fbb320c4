#include "report/row.hpp"

#include <cmath>

#include "report/text.hpp"

namespace s2vk {
namespace {

void add_member(std::string& object, const std::string& key, const std::string& value) {
    object += (object.empty() ? "\"" : ", \"") + key + "\": " + value;
}

void add_events(std::string& object, size_t input, const PairEvents& events) {
    if (events.missing > 0) {
        add_member(object, input_key("missing", input), std::to_string(events.missing));
    }
    if (events.repeated) {
        add_member(object, input_key("repeated", input), "true");
    }
    if (events.shift) {
        add_member(object, input_key("shift", input), std::to_string(*events.shift));
    }
}

} // namespace

std::string input_key(std::string_view key, size_t input) {
    return std::string(key) + (input == 0 ? "" : "_" + std::to_string(input));
}

std::string csv_heading(size_t inputs, std::span<const size_t> others) {
    std::string line = "frameNum,pts_time";
    for (size_t input = 0; input < inputs; ++input) {
        if (input > 0) {
            line += "," + input_key("frameNum", input);
        }
        line += "," + input_key("refFrameNum", input);
        for (const Metric& metric : metrics) {
            line += "," + input_key(metric.key, input);
        }
        for (const size_t metric : others) {
            line += "," + input_key(other_metrics[metric].key, input);
        }
    }
    return line;
}

std::string csv_row(const Row& row, std::span<const size_t> others) {
    std::string line = std::to_string(row.frame()) + ",";
    line += std::isfinite(row.time) ? fixed(row.time) : "";
    for (size_t input = 0; input < row.pairs.size(); ++input) {
        const S2vkLogPair& pair = row.pairs[input];
        const auto add_cell = [&](const std::string& cell) {
            line += "," + (pair.score.scored ? cell : "");
        };
        if (input > 0) {
            add_cell(std::to_string(pair.frame));
        }
        add_cell(std::to_string(pair.reference_frame));
        for (const Metric& metric : metrics) {
            add_cell(fixed(pair.score.*metric.value));
        }
        for (const size_t metric : others) {
            add_cell(fixed(row.others_of(input)[metric]));
        }
    }
    return line;
}

std::string stats_row(const Row& row) {
    std::string line = "n:" + std::to_string(row.frame() + 1);
    for (size_t input = 0; input < row.pairs.size(); ++input) {
        if (const S2vkScore& score = row.pairs[input].score; score.scored) {
            line += " " + input_key("ssimulacra2", input) + ":" + fixed(score.score);
        }
    }
    return line;
}

std::string json_row(const Row& row) {
    std::string members;
    std::string values;
    add_member(members, "frameNum", std::to_string(row.frame()));
    add_member(members, "pts_time", std::isfinite(row.time) ? fixed(row.time) : "null");
    for (size_t input = 0; input < row.pairs.size(); ++input) {
        const S2vkLogPair& pair = row.pairs[input];
        if (!pair.score.scored) {
            continue;
        }
        if (input > 0) {
            add_member(members, input_key("frameNum", input), std::to_string(pair.frame));
        }
        add_member(members, input_key("refFrameNum", input), std::to_string(pair.reference_frame));
        if (!row.events.empty()) {
            add_events(members, input, row.events[input]);
        }
        for (const Metric& metric : metrics) {
            add_member(values, input_key(metric.key, input), fixed(pair.score.*metric.value));
        }
        for (size_t metric = 0; metric < other_metrics.size(); ++metric) {
            if (const double value = row.others_of(input)[metric]; !std::isnan(value)) {
                add_member(values, input_key(other_metrics[metric].key, input), fixed(value));
            }
        }
    }
    add_member(members, "metrics", "{" + values + "}");
    return "{" + members + "}";
}

} // namespace s2vk
