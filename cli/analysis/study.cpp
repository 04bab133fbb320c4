#include "analysis/study.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "analysis/caveats.hpp"
#include "logs/record.hpp"
#include "report/statistics.hpp"

namespace s2vk {
namespace {

/// Empty where the log comes from the filter, which knows no files.
Json file_entry(const Record& run, const std::string& pointer) {
    return run.settings.value(Json::json_pointer("/files/" + pointer), Json::object());
}

Source read_source(const Json& format, const Json& file, const std::string& fallback_name) {
    Source source{.label = file.value("name", fallback_name),
                  .path = file.value("path", ""),
                  .size = file.value("size", int64_t{0}),
                  .hash = file.value("hash", ""),
                  .reading = {.options = file.value("options", Options{}),
                              .stream = file.contains("stream") ? to_text(file.at("stream")) : "",
                              .filter = file.value("filter", ""),
                              .film_grain = file.value("film_grain", true)},
                  .width = format.at("width").get<int>(),
                  .height = format.at("height").get<int>(),
                  .matrix = format.value("matrix", ""),
                  .transfer = format.value("transfer", ""),
                  .primaries = format.value("primaries", ""),
                  .description = {}};
    source.description = source.dimensions() + ", " + to_text(format.at("depth")) + "-bit " +
                         format.value("subsampling", format.value("model", ""));
    for (const char* tag : {"matrix", "range", "transfer", "primaries"}) {
        if (format.contains(tag)) {
            source.description += ", " + (tag + (" " + format.value(tag, "")));
        }
    }
    return source;
}

/// The unpaired reference frames that lie before an encode's first frame or after its last.
int64_t uncovered_frames(const Encode& encode, int subsample) {
    const int64_t unpaired = encode.tally.unpaired_reference;
    const int64_t span =
        encode.samples.back().reference_frame - encode.samples.front().reference_frame + 1;
    std::set<int64_t> partners;
    for (const Sample& sample : encode.samples) {
        partners.insert(sample.reference_frame);
    }
    const int64_t paired = (std::ssize(partners) - 1) * subsample + 1;
    const int64_t outside = std::clamp<int64_t>(unpaired - (span - paired), 0, unpaired);
    // At a lower rate the last frame stands for several, and rate converters round by a few more.
    const bool has_lower_rate = span > paired + encode.tally.missing;
    return has_lower_rate && outside <= (span / paired + 1) * (subsample + 1) ? 0 : outside;
}

Encode read_encode(const Record& run, size_t input) {
    const Json file = file_entry(run, "distorted/" + std::to_string(input));
    const std::string name = run.origin + (run.inputs() > 1 ? ":" + std::to_string(input) : "");
    Encode encode;
    encode.source = read_source(run.settings.at("distorted").at(input), file, name);
    encode.source.placement = read_area(run.last_setup().at("distorted").at(input), "placement");
    encode.area = read_area(run.last_setup(), "area");
    encode.tally = run.totals.inputs[input];
    encode.group = run.group.empty() ? file.value("group", "") : run.group;
    encode.cpu_seconds = file.value("cpu_seconds", encode.cpu_seconds);
    encode.wall_seconds = file.value("wall_seconds", encode.wall_seconds);
    if (const double duration = file.value("duration", 0.0); duration > 0) {
        encode.bitrate = file.at("video_bytes").get<double>() * 8 / 1000 / duration;
    }
    for (const Row& row : run.rows) {
        if (const S2vkLogPair& pair = row.pairs[input]; pair.score.scored) {
            encode.samples.push_back({pair.frame, pair.reference_frame, row.time, pair.score.score,
                                      row.others_of(input)});
        }
    }
    if (encode.samples.empty()) {
        throw std::runtime_error("no frame of '" + encode.source.label + "' was scored");
    }
    std::ranges::stable_sort(encode.samples, {}, &Sample::reference_frame);
    encode.uncovered = uncovered_frames(encode, run.settings.value("n_subsample", 1));
    return encode;
}

std::string base_name(const Source& source) {
    return std::filesystem::path(source.label).filename().string();
}

/// " (stream 1)", where the file has several.
std::string stream_suffix(const Source& source) {
    return source.reading.stream.empty() ? "" : " (stream " + source.reading.stream + ")";
}

/// Drops the folders where that leaves the names distinct, and numbers names that repeat.
void shorten_labels(std::vector<Encode>& encodes) {
    std::set<std::string> base_names;
    for (const Encode& encode : encodes) {
        base_names.insert(base_name(encode.source) + stream_suffix(encode.source));
    }
    std::map<std::string, int> uses;
    for (Encode& encode : encodes) {
        std::string& label = encode.source.label;
        label += stream_suffix(encode.source);
        if (base_names.size() == encodes.size()) {
            label = base_name(encode.source);
        } else if (const int use = ++uses[label]; use > 1) {
            label += " (" + std::to_string(use) + ")";
        }
    }
}

/// An encode must not gain, or lose, by lacking the start or the end that the others have.
void keep_common_frames(Study& study) {
    int64_t first = 0;
    int64_t last = INT64_MAX;
    int64_t step = 1;
    for (const Encode& encode : study.encodes) {
        const int64_t own_first = encode.samples.front().reference_frame;
        const int64_t own_last = encode.samples.back().reference_frame;
        first = std::max(first, own_first);
        last = std::min(last, own_last);
        step = std::max(step, (own_last - own_first) / std::ssize(encode.samples) + 1);
    }
    const auto is_longer = [&](const Encode& encode) {
        return encode.samples.front().reference_frame < first - step ||
               encode.samples.back().reference_frame > last + step;
    };
    if (std::ranges::none_of(study.encodes, is_longer)) {
        return;
    }
    for (Encode& encode : study.encodes) {
        std::erase_if(encode.samples, [&](const Sample& sample) {
            return sample.reference_frame < first || sample.reference_frame > last;
        });
        if (encode.samples.empty()) {
            throw std::runtime_error("the encodes have no stretch of the reference in common, so "
                                     "they cannot be compared");
        }
    }
    study.caveats.push_back(
        "The encodes differ in length, so their scores are those of reference frames " +
        std::to_string(first) + " to " + std::to_string(last) +
        ", which all have; bitrates are those of the whole files.");
}

void require_comparable(std::span<const Record> runs) {
    for (auto second = runs.begin(); second != runs.end(); ++second) {
        for (auto first = runs.begin(); first != second; ++first) {
            require_same(*first, *second,
                         {"/mode", "/chroma", "/overrides", "/reference/matrix", "/reference/range",
                          "/reference/transfer", "/reference/primaries", "/reference"});
            require_same_file(*first, *second, "reference");
            if (!same_values(first->settings.value("segment", Json()),
                             second->settings.value("segment", Json()))) {
                throw std::runtime_error("'" + first->origin + "' and '" + second->origin +
                                         "' cover different frames: merge the shards first");
            }
        }
    }
}

} // namespace

std::string Source::dimensions() const {
    return std::to_string(width) + "x" + std::to_string(height);
}

std::vector<double> Encode::scores() const {
    std::vector<double> all(samples.size());
    std::ranges::transform(samples, all.begin(), &Sample::score);
    return all;
}

double Encode::pooled(const OtherMetric& metric) const {
    std::vector<double> terms(samples.size());
    std::ranges::transform(samples, terms.begin(), [&](const Sample& sample) {
        const double value = sample.others[&metric - other_metrics.data()];
        return metric.decade == 0 ? value : std::pow(10, -value / metric.decade);
    });
    return metric.decade == 0 ? mean(terms) : -metric.decade * std::log10(mean(terms));
}

const Sample& Encode::worst() const {
    return *std::ranges::min_element(samples, {}, &Sample::score);
}

Study Study::of(std::span<const Record> runs) {
    require_comparable(runs);
    const Json& settings = runs.front().settings;
    Study study;
    study.reference =
        read_source(settings.at("reference"), file_entry(runs.front(), "reference"), "");
    study.reference.label = base_name(study.reference) + stream_suffix(study.reference);
    study.is_complete =
        std::ranges::none_of(runs, [](const Record& run) { return run.totals.cut_short; });
    const Json overrides = settings.value("overrides", Json::object());
    for (const char* option : override_options) {
        if (overrides.contains(option)) {
            study.options[option] = overrides.at(option).get<std::string>();
        }
    }
    study.options["mode"] = settings.at("mode").get<std::string>();
    study.options["chroma"] = settings.at("chroma").get<std::string>();
    study.scored_on = (settings.value("backend", "") == "cpu" ? "CPU, " : "Vulkan, ") +
                      settings.value("device", "");
    for (const Record& run : runs) {
        for (size_t input = 0; input < run.inputs(); ++input) {
            study.encodes.push_back(read_encode(run, input));
        }
    }
    shorten_labels(study.encodes);
    study.caveats = caveats_of(runs, study.encodes);
    keep_common_frames(study);
    return study;
}

} // namespace s2vk
