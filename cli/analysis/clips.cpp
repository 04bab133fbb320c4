#include "analysis/clips.hpp"

#include <algorithm>
#include <stdexcept>

namespace s2vk {
namespace {

using Runs = std::vector<Record>;

/// A log that does not tell could be of any file.
bool may_share_reference(const Record& one, const Record& other) {
    return std::ranges::all_of(std::array{"size", "hash", "stream"}, [&](const std::string& key) {
        const Json::json_pointer pointer("/files/reference/" + key);
        return !one.settings.contains(pointer) || !other.settings.contains(pointer) ||
               one.settings.at(pointer) == other.settings.at(pointer);
    });
}

std::vector<Runs> by_reference(Runs runs) {
    std::vector<Runs> clips;
    for (Record& run : runs) {
        const auto known = std::ranges::find_if(
            clips, [&](const Runs& clip) { return may_share_reference(clip.front(), run); });
        (known != clips.end() ? *known : clips.emplace_back()).push_back(std::move(run));
    }
    return clips;
}

bool has_groups_to_compare(const Study& clip) {
    return clip.encodes.size() > 1 &&
           std::ranges::none_of(clip.encodes, &std::string::empty, &Encode::group);
}

void set_anchor(std::vector<Study>& clips, std::string anchor) {
    bool is_found = anchor.empty();
    for (const Study& clip : clips) {
        for (const Encode& encode : clip.encodes) {
            anchor = anchor.empty() ? encode.group : anchor;
            is_found = is_found || encode.group == anchor;
        }
    }
    if (!is_found) {
        throw std::runtime_error("--anchor names '" + anchor + "', and no group has that name");
    }
    for (Study& clip : clips) {
        clip.anchor = anchor;
    }
}

} // namespace

std::vector<Study> clips_of(std::vector<Record> runs, const std::string& anchor) {
    const std::vector<Runs> sets = by_reference(std::move(runs));
    std::vector<Study> clips;
    std::map<std::string, int> uses;
    for (const Runs& set : sets) {
        std::string& label = clips.emplace_back(Study::of(set)).reference.label;
        if (const int use = ++uses[label]; use > 1) {
            label += " (" + std::to_string(use) + ")";
        }
        require_same(sets[0][0], set[0], {"/chroma"});
    }
    if (clips.size() > 1 && !std::ranges::all_of(clips, has_groups_to_compare)) {
        throw std::runtime_error("the logs differ in their reference: '" + sets[0][0].origin +
                                 "' and '" + sets[1][0].origin +
                                 "' are of different files. Several clips are totalled only if "
                                 "each has two or more encodes, all in groups");
    }
    set_anchor(clips, anchor);
    return clips;
}

} // namespace s2vk
