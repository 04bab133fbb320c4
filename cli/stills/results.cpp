#include "stills/results.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ostream>
#include <set>

#include "analysis/summary.hpp"
#include "report/settings.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"
#include "results/csv.hpp"
#include "results/plain_text.hpp"
#include "scoring/file_facts.hpp"
#include "stills/animation.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

/// "./" before a path changes nothing else.
std::string csv_path(const fs::path& path) {
    return csv_cell(path.string(), "./");
}

} // namespace

std::vector<StillResults::Set> StillResults::sets() const {
    const auto set_of = [&](size_t index) {
        return has_folders() ? pairs_[index].set : pairs_[index].distorted.string();
    };
    std::vector<Set> sets;
    std::map<std::string, size_t> places;
    std::map<fs::path, std::set<std::string>> sets_by_reference;
    for (size_t index = 0; index < pairs_.size(); ++index) {
        if (scores_[index].failure.empty()) {
            sets_by_reference[pairs_[index].reference].insert(set_of(index));
            if (places.emplace(set_of(index), sets.size()).second) {
                sets.push_back({set_of(index), pairs_[index].group, {}});
            }
        }
    }
    for (size_t index = 0; index < pairs_.size(); ++index) {
        const StillScore& score = scores_[index];
        if (score.failure.empty() &&
            sets_by_reference[pairs_[index].reference].size() == sets.size()) {
            Set& set = sets[places[set_of(index)]];
            set.scores.push_back(as_printed(score.score.score));
            set.bytes += score.bytes;
            set.pixels += score.pixels;
        }
    }
    std::erase_if(sets, [](const Set& set) { return set.scores.empty(); });
    return sets;
}

void StillResults::print(std::ostream& out, const std::string& pool) const {
    constexpr auto right = Table::right;
    Table pictures({{"Picture"},
                    {"Group"},
                    {"Size", right},
                    {"Bytes", right},
                    {"Bits/pixel", right},
                    {"Score", right}});
    for (size_t index = 0; index < pairs_.size(); ++index) {
        if (const StillScore& score = scores_[index]; score.failure.empty()) {
            const Json& format = score.setup.at("distorted").at(0);
            pictures.add({pairs_[index].distorted.string(), pairs_[index].group,
                          to_text(format.at("width")) + "x" + to_text(format.at("height")),
                          std::to_string(score.bytes), fixed(score.bits_per_pixel(), 3),
                          fixed(score.score.score)});
        }
    }
    pictures.print(out);

    Table folders({{"Folder"},
                   {"Group"},
                   {"Pictures", right},
                   {"Bytes", right},
                   {"Bits/pixel", right},
                   {"Mean", right},
                   {"Median", right},
                   {"5th pct", right},
                   {lower_case(pool), right},
                   {"Worst", right}});
    for (const Set& set : sets()) {
        const Statistics statistics(set.scores);
        const auto figure = [&](const std::string& name) {
            return name.empty()                   ? ""
                   : std::isnan(statistics[name]) ? "-"
                                                  : fixed(statistics[name], 3);
        };
        folders.add({set.name, set.group, std::to_string(set.scores.size()),
                     std::to_string(set.bytes), fixed(set.bits_per_pixel(), 3), figure("mean"),
                     figure("median"), figure("p5"), figure(pool), figure("min")});
    }
    if (has_folders()) {
        folders.print_as_paragraph(out);
    }
    print_bd_rates(out, summary()["bd_rates"]);
}

Json StillResults::summary() const {
    const std::string clip = has_folders() ? "" : pairs_[0].reference.filename().string();
    Json encodes = Json::array();
    std::vector<NamedPoints> groups;
    for (const Set& set : sets()) {
        const auto paired = std::ranges::count(pairs_, set.name, &StillPair::set);
        Json& entry =
            encodes.emplace_back(Json{{"clip", clip},
                                      {"name", set.name},
                                      {"group", set.group},
                                      {"kbps", nullptr},
                                      {"bytes", set.bytes},
                                      {"bits_per_pixel", as_printed(set.bits_per_pixel())},
                                      {"frames", set.scores.size()},
                                      {"missing", std::max<int64_t>(originals_ - paired, 0)}});
        entry.update(statistics_json(set.scores));
        if (!set.group.empty()) {
            const auto known = std::ranges::find(groups, set.group, &NamedPoints::name);
            NamedPoints& group = known != groups.end() ? *known : groups.emplace_back(set.group);
            group.points.push_back({set.bits_per_pixel(), mean(set.scores)});
        }
    }
    return {{"version", s2vk_version()},
            {"complete", failures().empty()},
            {"encodes", std::move(encodes)},
            {"bd_rates", bd_rates_json(groups, clip)}};
}

std::vector<std::string> StillResults::notes() const {
    std::vector<std::string> notes = notes_;
    // A note that many pictures share is given once.
    std::map<std::string, std::vector<size_t>> pictures_by_note;
    std::set<std::string> modes;
    size_t scored = 0;
    for (size_t index = 0; index < pairs_.size(); ++index) {
        for (const std::string& note : scores_[index].notes) {
            pictures_by_note[note].push_back(index);
        }
        if (scores_[index].failure.empty()) {
            modes.insert(scores_[index].setup.value("mode", ""));
            ++scored;
        }
    }
    for (const auto& [note, pictures] : pictures_by_note) {
        notes.push_back(std::format(
            "{}{}: {}.", pairs_[pictures[0]].distorted.string(),
            pictures.size() > 1 ? std::format(" and {} more", pictures.size() - 1) : "", note));
    }
    size_t pooled = 0;
    for (const Set& set : sets()) {
        pooled += set.scores.size();
    }
    if (pooled < scored) {
        notes.emplace_back("The folders are summed up over the pictures that all of them have.");
    }
    if (modes.size() > 1) {
        notes.emplace_back(
            "HDR and SDR pictures were scored in different modes; --mode sets one for all.");
    }
    std::ranges::transform(notes, notes.begin(), printable);
    return notes;
}

std::vector<std::string> StillResults::failures() const {
    std::vector<std::string> failures;
    for (size_t index = 0; index < pairs_.size(); ++index) {
        if (const std::string& cause = scores_[index].failure; !cause.empty()) {
            failures.push_back(printable(cause.starts_with("cannot read")
                                             ? cause
                                             : pairs_[index].distorted.string() + ": " + cause));
        }
    }
    return failures;
}

Record StillResults::record(const ScoreRequest& request) const {
    // FFmpeg shows a still for this long, and a report charts the bitrate that follows from it.
    constexpr double seconds = 0.04;
    S2vkLogSettings options{};
    options.chroma = request.engine.chroma;
    Record run;
    run.settings = options_json(options);
    run.settings.update(scores_[0].setup);
    run.settings["distorted"] = Json::array();
    run.settings["overrides"] = request.overrides;
    run.settings["files"]["reference"] = file_json(pairs_[0].reference.string());
    Row& row = run.rows.emplace_back();
    for (size_t index = 0; index < pairs_.size(); ++index) {
        Json file =
            encoded_file_json(pairs_[index].distorted.string(), pairs_[index].group, seconds);
        file["bits_per_pixel"] = as_printed(scores_[index].bits_per_pixel());
        if (scores_[index].setup.value("area", Json()) != run.settings.value("area", Json())) {
            run.settings.erase("area"); // each has its own, which its placement tells
        }
        run.settings["files"]["distorted"].push_back(std::move(file));
        run.settings["distorted"].push_back(scores_[index].setup.at("distorted").at(0));
        row.pairs.push_back({scores_[index].score, 0, 0});
    }
    run.totals.inputs.resize(pairs_.size());
    run.totals.cut_short = false;
    return run;
}

Json StillResults::entry(size_t index) const {
    const StillScore& score = scores_[index];
    Json entry = {{"reference", pairs_[index].reference.string()},
                  {"distorted", pairs_[index].distorted.string()}};
    if (!score.failure.empty()) {
        entry["error"] = score.failure;
        return entry;
    }
    entry["bytes"] = score.bytes;
    entry["bits_per_pixel"] = as_printed(score.bits_per_pixel());
    for (const Metric& metric : metrics) {
        entry["metrics"][metric.key] = as_printed(score.score.*metric.value);
    }
    entry["settings"] = score.setup;
    return entry;
}

Json StillResults::list_ending() const {
    Json folders = Json::array();
    for (const Set& set : has_folders() ? sets() : std::vector<Set>()) {
        folders.push_back({{"name", set.name},
                           {"pictures", set.scores.size()},
                           {"bytes", set.bytes},
                           {"bits_per_pixel", as_printed(set.bits_per_pixel())},
                           {"pooled_metrics", {{"ssimulacra2", statistics_json(set.scores)}}}});
    }
    return {{"folders", std::move(folders)}, {"complete", failures().empty()}};
}

std::string StillResults::list(S2vkLogFormat format) const {
    const Json heading = {{"version", s2vk_version()}, {"log_format", log_format_version}};
    std::string text = format == S2VK_LOG_JSONL ? to_text(heading) + "\n"
                       : format == S2VK_LOG_CSV ? "reference,distorted,bytes,bits_per_pixel,"
                                                  "ssimulacra2,structure,artifact,detail_loss\n"
                                                : "";
    Json whole = heading;
    for (size_t index = 0; index < pairs_.size(); ++index) {
        const StillScore& score = scores_[index];
        if (format == S2VK_LOG_JSON) {
            whole["pictures"].push_back(entry(index));
        } else if (format == S2VK_LOG_JSONL) {
            text += to_text(entry(index)) + "\n";
        } else if (score.failure.empty() && format == S2VK_LOG_STATS) {
            text += stats_row({0, {{score.score, static_cast<int64_t>(index), 0}}}) + "\n";
        } else if (score.failure.empty()) {
            text += std::format("{},{},{},{}", csv_path(pairs_[index].reference),
                                csv_path(pairs_[index].distorted), score.bytes,
                                fixed(score.bits_per_pixel()));
            for (const Metric& metric : metrics) {
                text += "," + fixed(score.score.*metric.value);
            }
            text += "\n";
        }
    }
    if (format == S2VK_LOG_JSON) {
        whole.update(list_ending());
        return to_text(whole) + "\n";
    }
    return format == S2VK_LOG_JSONL ? text + to_text(list_ending()) + "\n" : text;
}

} // namespace s2vk
