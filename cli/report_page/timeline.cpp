#include "report_page/timeline.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

/// The step from one scored reference frame to the next that is no gap, as at a lower frame rate.
int64_t usual_step(const Encode& encode) {
    std::vector<int64_t> steps;
    for (size_t next = 1; next < encode.samples.size(); ++next) {
        steps.push_back(encode.samples[next].reference_frame -
                        encode.samples[next - 1].reference_frame);
    }
    if (steps.empty()) {
        return 1;
    }
    const auto ninth_decile = steps.begin() + (std::ssize(steps) - 1) * 9 / 10;
    std::ranges::nth_element(steps, ninth_decile);
    return std::max<int64_t>(*ninth_decile, 1);
}

} // namespace

Timeline::Timeline(const Study& study, size_t most_points) {
    for (const Encode& encode : study.encodes) {
        for (const Sample& sample : encode.samples) {
            times_.try_emplace(sample.reference_frame, sample.time);
        }
    }
    stretch_length_ = divide_up(times_.rbegin()->first - times_.begin()->first + 1,
                                static_cast<int64_t>(most_points));
    for (const auto& [frame, time] : times_) {
        points_.try_emplace(stretch_of(frame), Point{frame}).first->second.last_frame = frame;
    }
    for (const Encode& encode : study.encodes) {
        for (const int64_t stretch : gaps_of(encode)) {
            const int64_t frame = times_.begin()->first + stretch * stretch_length_;
            points_.try_emplace(stretch, Point{frame, frame + stretch_length_ - 1});
        }
    }
    for (size_t index = 0; auto& [stretch, point] : points_) {
        point.index = index++;
    }
}

int64_t Timeline::stretch_of(int64_t reference_frame) const {
    return (reference_frame - times_.begin()->first) / stretch_length_;
}

/// The first stretch of each gap that leaves one without a score.
std::vector<int64_t> Timeline::gaps_of(const Encode& encode) const {
    const int64_t step = usual_step(encode);
    std::vector<int64_t> gaps;
    for (size_t next = 1; next < encode.samples.size(); ++next) {
        const int64_t before = encode.samples[next - 1].reference_frame;
        const int64_t after = encode.samples[next].reference_frame;
        if (after - before > step && stretch_of(after) > stretch_of(before) + 1) {
            gaps.push_back(stretch_of(before) + 1);
        }
    }
    return gaps;
}

double Timeline::time_near(int64_t reference_frame) const {
    const auto after = times_.lower_bound(reference_frame);
    if (after->first == reference_frame) {
        return after->second;
    }
    const auto before = std::prev(after);
    return std::lerp(before->second, after->second,
                     static_cast<double>(reference_frame - before->first) /
                         static_cast<double>(after->first - before->first));
}

Json Timeline::json() const {
    Json json = {{"stretch", stretch_length_}};
    std::vector<double> times;
    for (const auto& [stretch, point] : points_) {
        json["frames"].push_back(point.first_frame);
        json["lastFrames"].push_back(point.last_frame);
        times.push_back(as_printed(time_near(point.first_frame), 3));
    }
    const auto is_out_of_order = [](double time, double next) { return !(time < next); };
    const bool is_timed = !std::isnan(times.front()) &&
                          std::ranges::adjacent_find(times, is_out_of_order) == times.end();
    json["times"] = is_timed ? Json(times) : Json();
    return json;
}

Json Timeline::line(const Encode& encode) const {
    std::vector<std::vector<double>> scores(points_.size());
    std::vector<const Sample*> lowest(points_.size());
    for (const Sample& sample : encode.samples) {
        const size_t index = points_.at(stretch_of(sample.reference_frame)).index;
        scores[index].push_back(sample.score);
        if (lowest[index] == nullptr || sample.score < lowest[index]->score) {
            lowest[index] = &sample;
        }
    }
    Json line = {{"gaps", Json::array()}};
    for (size_t index = 0; index < points_.size(); ++index) {
        const Sample* sample = lowest[index];
        line["mean"].push_back(as_printed(mean(scores[index]), 2));
        line["lowest"].push_back(sample != nullptr ? Json(as_printed(sample->score, 2)) : Json());
        line["lowestFrames"].push_back(sample != nullptr ? Json(sample->reference_frame) : Json());
    }
    for (const int64_t stretch : gaps_of(encode)) {
        line["gaps"].push_back(points_.at(stretch).index);
    }
    return line;
}

} // namespace s2vk
