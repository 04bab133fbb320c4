#include "analysis/study.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "logs/record.hpp"
#include "wording.hpp"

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
                  .width = format.at("width").get<int>(),
                  .height = format.at("height").get<int>(),
                  .matrix = format.value("matrix", ""),
                  .range = format.value("range", ""),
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

Encode read_encode(const Record& run, size_t input) {
    const Json file = file_entry(run, "distorted/" + std::to_string(input));
    const std::string name = run.origin + (run.inputs() > 1 ? ":" + std::to_string(input) : "");
    Encode encode;
    encode.source = read_source(run.settings.at("distorted").at(input), file, name);
    encode.group = file.value("group", "");
    if (const double duration = file.value("duration", 0.0); duration > 0) {
        encode.bitrate = file.at("video_bytes").get<double>() * 8 / 1000 / duration;
    }
    for (const Row& row : run.rows) {
        if (const S2vkLogPair& pair = row.pairs[input]; pair.score.scored) {
            encode.samples.push_back(
                {pair.frame, pair.reference_frame, row.time, pair.score.score});
        }
    }
    if (encode.samples.empty()) {
        throw std::runtime_error("no frame of '" + encode.source.label + "' was scored");
    }
    std::ranges::stable_sort(encode.samples, {}, &Sample::reference_frame);
    return encode;
}

std::string base_name(const Source& source) {
    return std::filesystem::path(source.label).filename();
}

/// Drops the folders where that leaves the names distinct, and numbers names that repeat.
void shorten_labels(std::vector<Encode>& encodes) {
    std::set<std::string> base_names;
    for (const Encode& encode : encodes) {
        base_names.insert(base_name(encode.source));
    }
    std::map<std::string, int> uses;
    for (Encode& encode : encodes) {
        std::string& label = encode.source.label;
        if (base_names.size() == encodes.size()) {
            label = base_name(encode.source);
        } else if (const int use = ++uses[label]; use > 1) {
            label += " (" + std::to_string(use) + ")";
        }
    }
}

std::vector<std::string> caveats_of(const Record& run, std::span<const Encode> encodes) {
    std::vector<std::string> caveats;
    if (run.totals.cut_short) {
        caveats.emplace_back("The run was cut short; bitrates are those of the whole files.");
    }
    if (const S2vkSegment segment = run.segment(); segment.first > 0 || segment.end > 0) {
        caveats.push_back("Only reference frames " + std::to_string(segment.first) + " to " +
                          (segment.end > 0 ? std::to_string(segment.end - 1) : "the end") +
                          " were scored; bitrates are those of the whole files.");
    }
    if (const int step = run.settings.value("n_subsample", 1); step > 1) {
        caveats.push_back("One frame in " + std::to_string(step) + " was scored.");
    }
    if (!run.changes.empty()) {
        caveats.emplace_back("An input changes its size or colour mid-stream.");
    }
    const Json& reference = run.settings.at("reference");
    if (reference.at("transfer") == "smpte2084" || reference.at("transfer") == "arib-std-b67") {
        caveats.emplace_back(
            "The metric was fitted on SDR: compare HDR scores only with each other.");
    }
    for (size_t input = 0; input < encodes.size(); ++input) {
        const pairing::Tally& counts = run.totals.inputs[input];
        const Source& source = encodes[input].source;
        const std::string& label = source.label;
        if (source.width != reference.at("width") || source.height != reference.at("height")) {
            caveats.push_back(label + " is resampled from " + source.dimensions() +
                              " to the reference's size.");
        }
        if (counts.unpaired_distorted > 0 || counts.unpaired_reference > 0) {
            caveats.push_back(label + ": " + std::to_string(counts.unpaired_distorted) +
                              " of its frames and " + std::to_string(counts.unpaired_reference) +
                              " of the reference's have no partner and were not scored.");
        }
        if (counts.moved > 0) {
            caveats.push_back(label + ": the pictures, not the times, chose the partner of " +
                              frame_count(counts.moved) + ".");
        }
    }
    return caveats;
}

void require_comparable(std::span<const Record> runs) {
    for (auto second = runs.begin(); second != runs.end(); ++second) {
        for (auto first = runs.begin(); first != second; ++first) {
            require_same(*first, *second,
                         {"/mode", "/chroma", "/overrides", "/reference/matrix", "/reference/range",
                          "/reference/transfer", "/reference/primaries", "/reference",
                          "/files/reference/size"});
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

const Sample& Encode::worst() const {
    return *std::ranges::min_element(samples, {}, &Sample::score);
}

Study Study::of(std::span<const Record> runs) {
    require_comparable(runs);
    const Json& settings = runs.front().settings;
    Study study;
    study.reference =
        read_source(settings.at("reference"), file_entry(runs.front(), "reference"), "");
    study.reference.label = base_name(study.reference);
    const Json overrides = settings.value("overrides", Json::object());
    for (const char* option : override_options) {
        if (overrides.contains(option)) {
            study.filter_options[option] = overrides.at(option).get<std::string>();
        }
    }
    study.filter_options["mode"] = settings.at("mode").get<std::string>();
    study.filter_options["chroma"] = settings.at("chroma").get<std::string>();
    study.scored_on = (settings.value("backend", "") == "cpu" ? "CPU, " : "Vulkan, ") +
                      settings.value("device", "");
    for (const Record& run : runs) {
        for (size_t input = 0; input < run.inputs(); ++input) {
            study.encodes.push_back(read_encode(run, input));
        }
    }
    shorten_labels(study.encodes);

    std::span<const Encode> rest = study.encodes;
    for (const Record& run : runs) {
        for (std::string& caveat : caveats_of(run, rest.first(run.inputs()))) {
            if (std::ranges::find(study.caveats, caveat) == study.caveats.end()) {
                study.caveats.push_back(std::move(caveat));
            }
        }
        rest = rest.subspan(run.inputs());
    }
    return study;
}

} // namespace s2vk
