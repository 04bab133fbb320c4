#include "analysis/caveats.hpp"

#include <algorithm>

#include "color/area.hpp"
#include "logs/record.hpp"
#include "session/notes.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

/// Stands in a sentence until it is known whom that is about.
constexpr const char* subject_marker = "\x01";

std::vector<std::string> run_caveats(const Record& run) {
    std::vector<std::string> caveats;
    if (run.totals.cut_short) {
        caveats.emplace_back("The run was cut short; bitrates are those of the whole files.");
    }
    for (const std::string& fault : run.totals.faults) {
        caveats.push_back(fault + ".");
    }
    if (const S2vkSegment segment = run.segment(); segment.first > 0 || segment.end > 0) {
        caveats.push_back("Only reference frames " + std::to_string(segment.first) + " to " +
                          (segment.end > 0 ? std::to_string(segment.end - 1) : "the end") +
                          " were scored; bitrates are those of the whole files.");
    }
    if (const int step = run.settings.value("n_subsample", 1); step > 1) {
        caveats.push_back("One frame in " + std::to_string(step) + " was scored.");
        for (const S2vkNote& note : notes_of_subsampling(step)) {
            caveats.push_back(word(note, "", Syntax::command) + ".");
        }
    }
    if (!run.changes.empty()) {
        caveats.emplace_back(run.last_setup().contains("area")
                                 ? "The area that is scored, or an input's format, changes "
                                   "mid-stream; the log says where."
                                 : "An input changes its size or colour mid-stream.");
    }
    const Json& transfer = run.settings.at("reference").at("transfer");
    if (transfer == "smpte2084" || transfer == "arib-std-b67") {
        caveats.emplace_back(
            "The metric was fitted on SDR: compare HDR scores only with each other.");
    }
    return caveats;
}

std::vector<std::string> encode_caveats(const Record& run, const Encode& encode) {
    std::vector<std::string> caveats;
    const Json& reference = run.settings.at("reference");
    const Size whole = {reference.at("width"), reference.at("height")};
    const Source& source = encode.source;
    if (source.placement != S2vkArea{}) {
        const S2vkArea area = run.last_setup().contains("area")
                                  ? read_area(run.last_setup(), "area")
                                  : intersection(source.placement, whole_area(whole));
        caveats.push_back(subject_marker + std::string(" is cropped or padded, so only ") +
                          common_area_name(area, whole) + " is scored.");
    } else if (source.width != whole.width || source.height != whole.height) {
        caveats.push_back(subject_marker + std::string(" is resampled from ") +
                          source.dimensions() + " to the reference's size.");
    }
    for (const S2vkNote& note : notes_of(0, encode.tally)) {
        caveats.push_back(word(note, subject_marker, Syntax::command) + ".");
    }
    return caveats;
}

std::string subject_words(const std::vector<std::string>& labels, size_t encodes, bool is_first) {
    if (labels.size() == 1) {
        return labels[0];
    }
    return (is_first ? "Each " : "each ") +
           (labels.size() == encodes ? "encode" : "of " + some_names(labels));
}

} // namespace

std::vector<std::string> caveats_of(std::span<const Record> runs, std::span<const Encode> encodes) {
    std::vector<std::string> caveats;
    std::map<std::string, std::vector<std::string>> subjects;
    const auto add = [&](const std::string& caveat) -> std::vector<std::string>& {
        if (!subjects.contains(caveat)) {
            caveats.push_back(caveat);
        }
        return subjects[caveat];
    };
    auto encode = encodes.begin();
    for (const Record& run : runs) {
        std::ranges::for_each(run_caveats(run), add);
        for (size_t input = 0; input < run.inputs(); ++input, ++encode) {
            for (const std::string& caveat : encode_caveats(run, *encode)) {
                add(caveat).push_back(encode->source.label);
            }
        }
    }
    for (std::string& caveat : caveats) {
        if (const std::vector<std::string>& labels = subjects[caveat]; !labels.empty()) {
            const size_t place = caveat.find(subject_marker);
            caveat.replace(place, 1, subject_words(labels, encodes.size(), place == 0));
        }
    }
    return caveats;
}

} // namespace s2vk
