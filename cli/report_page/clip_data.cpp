#include "report_page/clip_data.hpp"

#include <algorithm>
#include <numeric>

extern "C" {
#include <libavutil/base64.h>
}

#include "analysis/groups.hpp"
#include "analysis/summary.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"
#include "report_page/timeline.hpp"

namespace s2vk {
namespace {

constexpr size_t most_encodes_for_all_pairs = 8;
constexpr size_t most_points_in_a_line = 2000;
constexpr int distribution_steps = 120;
constexpr int curve_steps = 60;

double rounded(double value) {
    return as_printed(value, 3);
}

std::vector<double> score_steps(const Study& study) {
    double low = INFINITY;
    double high = -INFINITY;
    for (const Encode& encode : study.encodes) {
        low = std::min(low, std::floor(encode.worst().score) - 1);
        high = std::max(high, std::ceil(std::ranges::max(encode.scores())));
    }
    std::vector<double> steps;
    for (int step = 0; step <= distribution_steps; ++step) {
        steps.push_back(
            rounded(std::lerp(low, high, static_cast<double>(step) / distribution_steps)));
    }
    return steps;
}

Json encode_json(const Encode& encode, const Timeline& timeline, std::span<const double> steps) {
    std::vector<double> scores = encode.scores();
    std::ranges::sort(scores);
    Json json = {{"label", encode.source.label},
                 {"description", encode.source.description},
                 {"group", encode.group},
                 {"height", encode.source.height},
                 {"bitrate", encode.bitrate},
                 {"cpuSeconds", encode.cpu_seconds},
                 {"frames", scores.size()},
                 {"worstFrame", encode.worst().reference_frame},
                 {"statistics", statistics_json(scores)},
                 {"overTime", timeline.line(encode)}};
    for (const double step : steps) {
        const auto count = std::ranges::upper_bound(scores, step) - scores.begin();
        json["percentAtOrBelow"].push_back(
            as_printed(100 * static_cast<double>(count) / static_cast<double>(scores.size()), 2));
    }
    return json;
}

Json contest_json(const Contest& contest) {
    const Difference& gap = contest.difference;
    return {{"first", contest.first},
            {"second", contest.second},
            {"frames", gap.frames},
            {"mean", gap.mean},
            {"won", gap.won},
            {"lost", gap.lost},
            {"interval", gap.interval ? Json{gap.interval->low, gap.interval->high} : Json()}};
}

/// Empty where the points make no curve.
Json curve_json(const std::vector<RatePoint>& points) {
    Json json = Json::array();
    if (RateCurve::fault(points).empty()) {
        const RateCurve curve(points);
        for (int step = 0; step <= curve_steps; ++step) {
            const double score = std::lerp(curve.lowest_score(), curve.highest_score(),
                                           static_cast<double>(step) / curve_steps);
            json.push_back({rounded(std::exp(curve.log_rate(score))), rounded(score)});
        }
    }
    return json;
}

Json group_json(const Study& study, const Group& group, const Group& anchor) {
    Json json = {{"name", group.curve.name},
                 {"curve", curve_json(group.curve.points)},
                 {"hull", group.hull},
                 {"heights", Json::array()},
                 {"switchPoints", Json::array()}};
    std::map<int, std::vector<RatePoint>> by_height;
    for (const Encode& encode : study.encodes) {
        if (!group.hull.empty() && encode.group == group.curve.name) {
            by_height[encode.source.height].push_back({encode.bitrate, mean(encode.scores())});
        }
    }
    for (const auto& [height, points] : by_height) {
        json["heights"].push_back({{"height", height}, {"curve", curve_json(points)}});
    }
    for (const auto& [from, to, point] : group.switch_points) {
        json["switchPoints"].push_back(
            {{"from", from}, {"to", to}, {"bitrate", point.rate}, {"score", point.score}});
    }
    const auto result = bd_rate(anchor.curve, group.curve);
    if (const auto* rate = std::get_if<BdRate>(&result)) {
        json["percentAtEnds"] = {rate->percent_at_lowest, rate->percent_at_highest};
    }
    return json;
}

Json webp_url(const std::string& file) {
    if (file.empty()) {
        return nullptr;
    }
    std::vector<char> text(AV_BASE64_SIZE(file.size()));
    av_base64_encode(text.data(), static_cast<int>(text.size()),
                     reinterpret_cast<const uint8_t*>(file.data()), static_cast<int>(file.size()));
    return std::string("data:image/webp;base64,") + text.data();
}

Json rendering_json(const std::optional<Rendering>& rendering) {
    if (!rendering) {
        return nullptr;
    }
    const auto& [area, picture, has_alpha, heat_map, hottest] = *rendering;
    return {{"area", {area.left, area.top, area.width, area.height}},
            {"hasAlpha", has_alpha},
            {"hottest", hottest ? Json{hottest->x, hottest->y} : Json()},
            {"picture", webp_url(picture)},
            {"heatMap", webp_url(heat_map)}};
}

Json frame_json(const Study& study, const DrawnFrame& frame) {
    Json json = {{"frame", frame.offer.reference_frame},
                 {"reference", rendering_json(frame.reference)}};
    for (const auto& [encode, other, rank] : frame.offer.reasons) {
        json["reasons"].push_back(
            {{"encode", encode}, {"other", other ? Json(*other) : Json()}, {"rank", rank}});
    }
    for (size_t index = 0; index < study.encodes.size(); ++index) {
        const Sample* sample = sample_at(study.encodes[index], frame.offer.reference_frame);
        json["encodes"].push_back(sample == nullptr
                                      ? Json()
                                      : Json{{"frame", sample->frame},
                                             {"score", rounded(sample->score)},
                                             {"rendering", rendering_json(frame.encodes[index])}});
        // The charts too take a frame's time from the first encode that has it.
        if (sample != nullptr && !json.contains("time")) {
            json["time"] = rounded(std::ranges::lower_bound(study.encodes[index].samples,
                                                            sample->reference_frame, {},
                                                            &Sample::reference_frame)
                                       ->time);
        }
    }
    return json;
}

} // namespace

std::vector<Contest> contests_to_show(const Study& study) {
    const std::vector<Encode>& encodes = study.encodes;
    std::vector<Contest> contests;
    if (encodes.size() > most_encodes_for_all_pairs) {
        contests = nearest_contests(study);
    } else {
        for (size_t second = 0; second < encodes.size(); ++second) {
            for (size_t first = 0; first < second; ++first) {
                contests.push_back({first, second, difference(encodes[first], encodes[second])});
            }
        }
    }
    // Of two encoders, the fairest pair is near in bitrate, and of a quality that one would ship.
    // Otherwise it is the best two.
    constexpr double usual_score = 75;
    std::vector<double> means(encodes.size());
    std::ranges::transform(encodes, means.begin(),
                           [](const Encode& each) { return mean(each.scores()); });
    const auto unfairness = [&](const Contest& contest) {
        const Encode& first = encodes[contest.first];
        const Encode& second = encodes[contest.second];
        const double score = std::midpoint(means[contest.first], means[contest.second]);
        return first.group != second.group && first.bitrate > 0 && second.bitrate > 0
                   ? std::pair(0, std::abs(std::log(first.bitrate / second.bitrate)) +
                                      std::abs(score - usual_score) / 100)
                   : std::pair(1, -score);
    };
    if (!contests.empty()) {
        std::iter_swap(contests.begin(), std::ranges::min_element(contests, {}, unfairness));
    }
    return contests;
}

Json clip_json(const Study& study, std::span<const Contest> contests, size_t most_points) {
    const Timeline timeline(
        study, std::clamp<size_t>(most_points / study.encodes.size(), 1, most_points_in_a_line));
    const std::vector<double> steps = score_steps(study);
    Json json = {{"label", study.reference.label},
                 {"description", study.reference.description},
                 {"options", study.options},
                 {"scoredOn", study.scored_on},
                 {"caveats", study.caveats},
                 {"timeline", timeline.json()},
                 {"scoreSteps", steps},
                 {"contests", Json::array()},
                 {"groups", Json::array()}};
    for (const Encode& encode : study.encodes) {
        json["encodes"].push_back(encode_json(encode, timeline, steps));
    }
    std::ranges::transform(contests, std::back_inserter(json["contests"]), contest_json);
    const std::vector<Group> groups = groups_of(study);
    for (const Group& group : groups) {
        json["groups"].push_back(group_json(study, group, groups.front()));
    }
    return json;
}

Json viewer_json(const Study& study, const Gallery& gallery) {
    Json json = {{"frames", Json::array()},
                 {"leftOut", gallery.left_out},
                 {"notes", gallery.notes},
                 {"isHdr", study.reference.transfer == "smpte2084" ||
                               study.reference.transfer == "arib-std-b67"}};
    for (const DrawnFrame& frame : gallery.frames) {
        json["frames"].push_back(frame_json(study, frame));
    }
    return json;
}

} // namespace s2vk
