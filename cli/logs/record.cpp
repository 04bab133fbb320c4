#include "logs/record.hpp"

#include <cerrno>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace s2vk {
namespace {

double number_or_nan(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? NAN : found->get<double>();
}

/// Has a pair for each input up to the last that is present: the settings may come later.
Row read_row(const Json& object) {
    Row row{number_or_nan(object, "pts_time"), {S2vkLogPair{}}};
    row.pairs[0].frame = object.at("frameNum").get<int64_t>();
    const Json& values = object.at("metrics");
    for (size_t input = 0; input < S2VK_MAX_DISTORTED; ++input) {
        if (!values.contains(input_key("ssimulacra2", input))) {
            continue;
        }
        row.pairs.resize(input + 1);
        S2vkLogPair& pair = row.pairs[input];
        pair.score.scored = 1;
        pair.frame = object.at(input_key("frameNum", input)).get<int64_t>();
        pair.reference_frame = object.at(input_key("refFrameNum", input)).get<int64_t>();
        for (const Metric& metric : metrics) {
            pair.score.*metric.value = values.at(input_key(metric.key, input)).get<double>();
        }
        for (size_t metric = 0; metric < other_metrics.size(); ++metric) {
            if (const auto value = values.find(input_key(other_metrics[metric].key, input));
                value != values.end()) {
                row.others.resize(input + 1);
                row.others[input][metric] = value->get<double>();
            }
        }
        row.events.resize(input + 1);
        PairEvents& events = row.events[input];
        events.missing = object.value(input_key("missing", input), int64_t{0});
        events.repeated = object.value(input_key("repeated", input), false);
        if (const auto shift = object.find(input_key("shift", input)); shift != object.end()) {
            events.shift = shift->get<int64_t>();
        }
    }
    return row;
}

Totals read_totals(const Json& summary, size_t inputs) {
    Totals totals{.fps = number_or_nan(summary, "fps"),
                  .cut_short = !summary.at("complete").get<bool>(),
                  .faults = summary.value("faults", std::vector<std::string>{})};
    for (size_t input = 0; input < inputs; ++input) {
        totals.inputs.push_back(read_tally(summary, input));
    }
    return totals;
}

/// Finds a damaged setting now, while the file can still be named, and not where it is used.
void check_settings(const Json& settings) {
    const std::set<std::string> numbers{"offset",   "n_subsample", "first",       "width",
                                        "height",   "depth",       "size",        "video_bytes",
                                        "duration", "stream",      "cpu_seconds", "wall_seconds"};
    const std::set<std::string> texts{"mode",  "chroma",      "backend", "device",   "model",
                                      "range", "subsampling", "matrix",  "transfer", "primaries",
                                      "name",  "path",        "group",   "hash",     "filter"};
    const Json leaves = settings.flatten();
    for (const auto& [pointer, value] : leaves.items()) {
        const std::string key = pointer.substr(pointer.rfind('/') + 1);
        if ((numbers.contains(key) && !value.is_number()) ||
            (texts.contains(key) && !value.is_string())) {
            throw std::runtime_error("settings" + pointer + " cannot be " + to_text(value));
        }
    }
    const Json& distorted = settings.at("distorted");
    if (!distorted.is_array() || distorted.empty() || distorted.size() > S2VK_MAX_DISTORTED) {
        throw std::runtime_error("its settings list no distorted input, or too many");
    }
}

void fill_absent_inputs(Row& row, size_t inputs) {
    if (row.pairs.size() > inputs) {
        throw std::runtime_error("frame " + std::to_string(row.frame()) +
                                 " has more scores than the settings have inputs");
    }
    row.pairs.resize(inputs);
    row.events.resize(inputs);
}

/// Copying and printing a value recurse through it.
void check_depth(int depth) {
    constexpr int deepest = 32;
    if (depth > deepest) {
        throw std::runtime_error("its values are nested too deeply");
    }
}

int depth_of(const Json& value) {
    int depth = 0;
    for (std::vector<const Json*> level{&value}; !level.empty(); ++depth) {
        std::vector<const Json*> next;
        for (const Json* outer : level) {
            for (auto inner = outer->begin(); outer->is_structured() && inner != outer->end();
                 ++inner) {
                next.push_back(&*inner);
            }
        }
        level = std::move(next);
    }
    return depth;
}

Record parse_record(std::stringstream& text) {
    Record run;
    // Rows leave the tree as they are parsed: a film's would take gigabytes there.
    const auto take_rows = [&run](int depth, Json::parse_event_t event, Json& value) {
        check_depth(depth);
        const bool is_row =
            depth == 2 && event == Json::parse_event_t::object_end && value.contains("metrics");
        if (is_row) {
            run.rows.push_back(read_row(value));
        }
        return !is_row;
    };
    const Json document = Json::parse(text.view(), take_rows, /*allow_exceptions=*/false);
    if (!document.is_discarded()) {
        run.take(document);
        return run;
    }
    run.rows.clear();
    for (Json line; !(text >> std::ws).eof();) {
        text >> line;
        check_depth(depth_of(line));
        run.take(line);
    }
    return run;
}

} // namespace

void Record::take(const Json& part) {
    if (settings.is_null()) {
        if (!part.contains("log_format")) {
            throw std::runtime_error("it has no \"log_format\"");
        }
        if (part.at("log_format").get<int>() > log_format_version) {
            throw std::runtime_error("it was written by a later version, " +
                                     part.value("version", ""));
        }
        settings = part.at("settings");
        check_settings(settings);
        totals.inputs.resize(inputs());
        for (Row& row : rows) {
            fill_absent_inputs(row, inputs());
        }
    } else if (has_summary || part.contains("log_format")) {
        throw std::runtime_error("it holds more than one run");
    } else if (!part.contains("pooled_metrics")) {
        fill_absent_inputs(rows.emplace_back(read_row(part)), inputs());
    }
    if (part.contains("pooled_metrics")) {
        totals = read_totals(part, inputs());
        changes = part.value("changes", Json::array());
        has_summary = true;
    }
}

S2vkSegment Record::segment() const {
    if (!settings.contains("segment")) {
        return {};
    }
    const Json& segment = settings.at("segment");
    const Json end = segment.value("end", Json());
    return {segment.at("first").get<int64_t>(), end.is_null() ? 0 : end.get<int64_t>()};
}

Record read_record(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::system_error(errno, std::generic_category(), "cannot read '" + path + "'");
    }
    std::stringstream text;
    if (!(text << file.rdbuf())) {
        throw std::runtime_error("'" + path + "' is empty, or not a file");
    }
    try {
        Record run = parse_record(text);
        if (run.settings.is_null()) {
            throw std::runtime_error("it is empty");
        }
        run.origin = path;
        return run;
    } catch (const std::exception& failure) {
        throw std::runtime_error("'" + path + "' is not a JSON or JSONL log in UTF-8 that this " +
                                 "program can read: " + failure.what());
    }
}

S2vkArea read_area(const Json& owner, const char* key) {
    const Json area = owner.value(key, Json::object());
    return {area.value("left", 0), area.value("top", 0), area.value("width", 0),
            area.value("height", 0)};
}

void require_same(const Record& first, const Record& second,
                  const std::vector<std::string>& pointers) {
    for (const std::string& text : pointers) {
        const Json::json_pointer pointer(text);
        if (first.settings.contains(pointer) && second.settings.contains(pointer) &&
            !same_values(first.settings.at(pointer), second.settings.at(pointer))) {
            throw std::runtime_error("the logs differ in " + text.substr(1) + ": '" + first.origin +
                                     "' has " + to_text(first.settings.at(pointer)) + " and '" +
                                     second.origin + "' has " +
                                     to_text(second.settings.at(pointer)));
        }
    }
}

void require_same_file(const Record& first, const Record& second, const std::string& file) {
    const std::string entry = "/files/" + file + "/";
    require_same(first, second, {entry + "size", entry + "hash", entry + "stream"});
    for (const char* key : {"options", "filter", "film_grain"}) {
        const Json::json_pointer pointer(entry + key);
        if (first.settings.contains("files") && second.settings.contains("files") &&
            !same_values(first.settings.value(pointer, Json()),
                         second.settings.value(pointer, Json()))) {
            throw std::runtime_error("'" + first.origin + "' and '" + second.origin +
                                     "' differ in " + entry.substr(1) + key);
        }
    }
}

bool same_values(const Json& first, const Json& second) {
    return Json::diff(first, second).empty();
}

} // namespace s2vk
