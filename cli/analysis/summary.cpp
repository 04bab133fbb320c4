#include "analysis/summary.hpp"

#include <algorithm>

#include "analysis/groups.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

Json standing_json(const Study& clip, const Encode& encode, const Json& is_on_hull) {
    Json entry = {{"clip", clip.reference.label},
                  {"name", encode.source.label},
                  {"path", encode.source.path},
                  {"group", encode.group},
                  {"width", encode.source.width},
                  {"height", encode.source.height},
                  {"kbps", as_printed(encode.bitrate)},
                  {"frames", encode.samples.size()},
                  {"missing", encode.tally.missing},
                  {"uncovered", encode.uncovered},
                  {"repeated", encode.tally.repeated},
                  {"cpu_seconds", as_printed(encode.cpu_seconds)},
                  {"wall_seconds", as_printed(encode.wall_seconds)},
                  {"on_hull", is_on_hull}};
    entry.update(statistics_json(encode.scores()));
    for (const OtherMetric& metric : other_metrics) {
        if (const double value = encode.pooled(metric); !std::isnan(value)) {
            entry[metric.key] = as_printed(value);
        }
    }
    return entry;
}

Json rate_entry(const Json& clip, const std::string& group, const std::string& anchor) {
    return {{"clip", clip}, {"group", group}, {"anchor", anchor}, {"percent", NAN}};
}

void add_clip(Json& summary, const Study& clip) {
    const std::vector<Group> groups = groups_of(clip);
    std::map<size_t, Json> is_on_hull;
    for (const Group& group : groups) {
        for (size_t index = 0; !group.hull.empty() && index < clip.encodes.size(); ++index) {
            if (clip.encodes[index].group == group.curve.name) {
                is_on_hull[index] = std::ranges::count(group.hull, index) > 0;
            }
        }
        for (const auto& [from, to, point] : group.switch_points) {
            summary["switch_points"].push_back({{"clip", clip.reference.label},
                                                {"group", group.curve.name},
                                                {"from_height", from},
                                                {"to_height", to},
                                                {"kbps", as_printed(point.rate)},
                                                {"score", as_printed(point.score)}});
        }
    }
    for (size_t index = 0; index < clip.encodes.size(); ++index) {
        summary["encodes"].push_back(standing_json(clip, clip.encodes[index], is_on_hull[index]));
    }
    std::vector<NamedPoints> curves = curves_of(groups);
    if (!curves.empty() && !clip.anchor.empty() && curves.front().name != clip.anchor) {
        curves.insert(curves.begin(), {clip.anchor, {}});
    }
    std::ranges::move(bd_rates_json(curves, clip.reference.label),
                      std::back_inserter(summary["bd_rates"]));
}

/// Each clip counts alike, as in the codec standards' test conditions.
Json total_rates(const Json& clip_rates) {
    Json totals = Json::array();
    for (const Json& first : clip_rates) {
        const auto is_same_group = [&](const Json& rate) {
            return rate["group"] == first["group"];
        };
        if (std::ranges::any_of(totals, is_same_group)) {
            continue;
        }
        std::vector<double> percents;
        for (const Json& rate : clip_rates) {
            if (is_same_group(rate) && !rate.contains("reason")) {
                percents.push_back(rate["percent"]);
            }
        }
        Json& total = totals.emplace_back(rate_entry(nullptr, first["group"], first["anchor"]));
        total["percent"] = as_printed(mean(percents));
        total["clips"] = percents.size();
        if (percents.empty()) {
            total["reason"] = "no clip has one";
        }
    }
    return totals;
}

Json group_times(const Json& encodes) {
    Json groups = Json::array();
    for (const Json& encode : encodes) {
        if (encode["group"].get<std::string>().empty()) {
            continue;
        }
        const auto known = std::ranges::find_if(
            groups, [&](const Json& group) { return group["group"] == encode["group"]; });
        Json& group = known != groups.end()
                          ? *known
                          : groups.emplace_back(Json{{"group", encode["group"]}, {"encodes", 0}});
        group["encodes"] = group["encodes"].get<int>() + 1;
        for (const char* time : {"cpu_seconds", "wall_seconds"}) {
            group[time] = as_printed(group.value(time, 0.0) + encode[time].get<double>());
        }
    }
    return groups;
}

} // namespace

size_t frames_lacking(const Json& encode) {
    return encode.value("missing", size_t{0}) + encode.value("uncovered", size_t{0});
}

Json statistics_json(const std::vector<double>& scores) {
    const Statistics statistics(scores);
    Json members;
    for (const char* name : statistic_names) {
        members[name] = as_printed(statistics[name]);
    }
    return members;
}

Json bd_rates_json(std::span<const NamedPoints> curves, const std::string& clip) {
    Json entries = Json::array();
    for (size_t index = 1; index < curves.size(); ++index) {
        Json& entry = entries.emplace_back(rate_entry(clip, curves[index].name, curves[0].name));
        const auto result = bd_rate(curves[0], curves[index]);
        if (const auto* rate = std::get_if<BdRate>(&result)) {
            entry["percent"] = as_printed(rate->percent);
            entry["lowest_score"] = as_printed(rate->lowest_score);
            entry["highest_score"] = as_printed(rate->highest_score);
        } else {
            entry["reason"] = std::get<std::string>(result);
        }
    }
    return entries;
}

Json summarise(std::span<const Study> clips) {
    Json summary = {{"version", s2vk_version()},
                    {"complete", std::ranges::all_of(clips, &Study::is_complete)},
                    {"encodes", Json::array()},
                    {"bd_rates", Json::array()},
                    {"switch_points", Json::array()}};
    for (const Study& clip : clips) {
        add_clip(summary, clip);
    }
    if (clips.size() > 1) {
        std::ranges::move(total_rates(summary["bd_rates"]),
                          std::back_inserter(summary["bd_rates"]));
    }
    summary["groups"] = group_times(summary["encodes"]);
    return summary;
}

} // namespace s2vk
