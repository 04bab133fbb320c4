#include "report_page/html_report.hpp"

#include <algorithm>

#include "analysis/findings.hpp"
#include "base/integer.hpp"
#include "metric/heat_map.hpp"
#include "report/json.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"
#include "report_page/pictures.hpp"
#include "ssimulacra2_vk.h"

// The shape of the data is declared in report_page/data.d.ts. NaN is printed as null.
namespace s2vk {
namespace {

constexpr std::string_view page =
#include "report_page.inc"
    ;
constexpr std::string_view data_marker = "REPORT_DATA";

constexpr size_t most_points_in_a_line = 2000;
constexpr size_t most_points_in_all_lines = 32000;
constexpr int distribution_steps = 200;
constexpr int curve_steps = 60;

double rounded(double value) {
    return as_printed(value, 3);
}

std::string data_url(const std::string& type, const std::string& bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string url = "data:" + type + ";base64,";
    for (size_t start = 0; start < bytes.size(); start += 3) {
        const size_t count = std::min<size_t>(3, bytes.size() - start);
        uint32_t group = 0;
        for (size_t i = 0; i < count; ++i) {
            group |= static_cast<unsigned char>(bytes[start + i]) << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; ++i) {
            url += i <= count ? digits[(group >> (18 - 6 * i)) & 63] : '=';
        }
    }
    return url;
}

/// The points of the charts over time: each stands for a stretch of scored reference frames.
class Timeline {
public:
    explicit Timeline(const Study& study) {
        std::map<int64_t, double> times;
        for (const Encode& encode : study.encodes) {
            for (const Sample& sample : encode.samples) {
                times.try_emplace(sample.reference_frame, sample.time);
            }
        }
        stretch_ =
            divide_up(times.size(), std::min(most_points_in_a_line,
                                             most_points_in_all_lines / study.encodes.size()));
        size_t index = 0;
        for (const auto& [frame, time] : times) {
            if (index++ % stretch_ == 0) {
                frames_.push_back(frame);
                times_.push_back(rounded(time));
            }
        }
    }

    [[nodiscard]] Json json() const {
        const bool timed = std::ranges::none_of(times_, [](double t) { return std::isnan(t); }) &&
                           std::ranges::is_sorted(times_);
        return {
            {"frames", frames_}, {"times", timed ? Json(times_) : Json()}, {"stretch", stretch_}};
    }

    /// The mean and the lowest of the encode's scores in each stretch.
    [[nodiscard]] Json lines(const Encode& encode) const {
        std::vector<std::vector<double>> stretches(frames_.size());
        for (const Sample& sample : encode.samples) {
            const auto next = std::ranges::upper_bound(frames_, sample.reference_frame);
            stretches[next - frames_.begin() - 1].push_back(sample.score);
        }
        Json lines;
        for (const std::vector<double>& scores : stretches) {
            lines["mean"].push_back(rounded(mean(scores)));
            lines["lowest"].push_back(scores.empty() ? NAN : rounded(std::ranges::min(scores)));
        }
        return lines;
    }

private:
    size_t stretch_ = 1;
    std::vector<int64_t> frames_;
    std::vector<double> times_;
};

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
    Json json = {{"label", encode.source.label}, {"description", encode.source.description},
                 {"group", encode.group},        {"bitrate", encode.bitrate},
                 {"frames", scores.size()},      {"overTime", timeline.lines(encode)}};
    const Statistics statistics(scores);
    for (const char* name : statistic_names) {
        json["statistics"][name] = statistics[name];
    }
    for (const double step : steps) {
        const auto count = std::ranges::upper_bound(scores, step) - scores.begin();
        json["percentAtOrBelow"].push_back(
            rounded(100 * static_cast<double>(count) / static_cast<double>(scores.size())));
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

Json group_json(const NamedPoints& group, const NamedPoints& anchor) {
    Json json = {{"name", group.name}, {"curve", Json::array()}};
    if (RateCurve::fault(group.points).empty()) {
        const RateCurve curve(group.points);
        for (int step = 0; step <= curve_steps; ++step) {
            const double score = std::lerp(curve.lowest_score(), curve.highest_score(),
                                           static_cast<double>(step) / curve_steps);
            json["curve"].push_back({std::exp(curve.log_rate(score)), score});
        }
    }
    if (&group != &anchor) {
        const auto result = bd_rate(anchor, group);
        if (const auto* rate = std::get_if<BdRate>(&result)) {
            json["bdRate"] = {{"percent", rate->percent},
                              {"low", rate->lowest_score},
                              {"high", rate->highest_score},
                              {"atLow", rate->percent_at_lowest},
                              {"atHigh", rate->percent_at_highest}};
        } else {
            json["fault"] = std::get<std::string>(result);
        }
    }
    return json;
}

Json worst_frame_json(const WorstFrame& worst) {
    Json json = {
        {"encode", worst.encode},
        {"frame", worst.sample.frame},
        {"time", worst.sample.time},
        {"score", worst.sample.score},
        {"detail", {worst.detail.x, worst.detail.y, worst.detail.width, worst.detail.height}},
        {"pictures", Json::array()}};
    for (size_t kind = 0; kind < worst.details.size() && !worst.details.back().empty(); ++kind) {
        json["pictures"].push_back({{"overview", data_url("image/jpeg", worst.overviews[kind])},
                                    {"detail", data_url("image/png", worst.details[kind])}});
    }
    return json;
}

Json heat_scale_json() {
    Json scale = Json::array();
    for (int score = 100; scale.empty() || scale.back()["level"] < 1; score -= 10) {
        const double level = heat_map_level(score);
        scale.push_back({{"score", score}, {"level", level}, {"color", heat_map_color(level)}});
    }
    return scale;
}

template <class Item, class Convert>
Json array_of(const std::vector<Item>& items, const Convert& convert) {
    Json array = Json::array();
    std::ranges::transform(items, std::back_inserter(array), convert);
    return array;
}

/// With no "<" left, no name can end the script element that holds the data.
std::string script_text(const Json& data) {
    std::string text;
    for (const char letter : to_text(data)) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    return text;
}

} // namespace

Report html_report(std::span<const Study> clips) {
    const Study& study = clips.front();
    const Findings findings(study);
    const WorstFrames worst = draw_worst_frames(study);
    const Timeline timeline(study);
    const std::vector<double> steps = score_steps(study);
    Json data = {{"version", s2vk_version()},
                 {"reference",
                  {{"label", study.reference.label},
                   {"description", study.reference.description},
                   {"width", study.reference.width},
                   {"height", study.reference.height}}},
                 {"options", study.options},
                 {"scoredOn", study.scored_on},
                 {"caveats", study.caveats},
                 {"timeline", timeline.json()},
                 {"scoreSteps", steps},
                 {"heatScale", heat_scale_json()},
                 {"pictureFault", worst.fault}};
    data["encodes"] = array_of(
        study.encodes, [&](const Encode& encode) { return encode_json(encode, timeline, steps); });
    data["contests"] = array_of(findings.contests, contest_json);
    data["groups"] = array_of(findings.groups, [&](const NamedPoints& group) {
        return group_json(group, findings.groups.front());
    });
    data["worstFrames"] = array_of(worst.frames, worst_frame_json);
    Report report;
    report.html =
        std::string(page).replace(page.find(data_marker), data_marker.size(), script_text(data));
    if (!worst.fault.empty()) {
        report.notes.push_back("the report lacks pictures: " + worst.fault);
    }
    return report;
}

} // namespace s2vk
