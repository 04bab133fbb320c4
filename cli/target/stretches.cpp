#include "target/stretches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "alignment/brightness_reader.hpp"
#include "color/area.hpp"
#include "decode/video_reader.hpp"
#include "interruption.hpp"
#include "pairing/clock.hpp"
#include "report/statistics.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk {
namespace {

/// Of this many frames, two neighbours are looked at.
constexpr int glance_period = 8;
constexpr int glance_rows = 48;

/// Some rows of a frame's brightness, end to end.
std::vector<float> rows_of(const Picture& picture) {
    const Size size = size_of(picture.format);
    BrightnessReader reader({picture.format, picture.view}, size, whole_area(size));
    std::vector<float> rows(static_cast<size_t>(size.width) * glance_rows);
    for (int row = 0; row < glance_rows; ++row) {
        reader.read((2 * row + 1) * size.height / (2 * glance_rows),
                    std::span(rows).subspan(static_cast<size_t>(row) * size.width, size.width));
    }
    return rows;
}

/// By square roots, so that the faint texture of wide areas counts beside a few hard edges.
double log_difference(std::span<const float> one, std::span<const float> other) {
    const size_t count = std::min(one.size(), other.size());
    double sum = 0;
    for (size_t index = 0; index < count; ++index) {
        sum += std::sqrt(std::abs(one[index] - other[index]));
    }
    return std::log(sum / static_cast<double>(count) + 0.01);
}

Look look_of(std::span<const float> rows, std::span<const float> next_rows) {
    constexpr size_t coarse_distance = 8;
    std::vector<float> slopes(rows.size());
    std::adjacent_difference(rows.begin(), rows.end(), slopes.begin());
    return {std::accumulate(rows.begin(), rows.end(), 0.0) / static_cast<double>(rows.size()),
            log_difference(slopes, std::span(slopes).subspan(1)),
            log_difference(rows, rows.subspan(1)),
            log_difference(rows, rows.subspan(coarse_distance)), log_difference(rows, next_rows)};
}

/// Stretches that look alike.
struct Kind {
    Kind(const std::vector<Look>& looks, std::vector<size_t> stretches)
        : members(std::move(stretches)) {
        std::vector<double> values(members.size());
        for (size_t trait = 0; trait < centre.size(); ++trait) {
            std::ranges::transform(members, values.begin(),
                                   [&](size_t member) { return looks[member][trait]; });
            centre[trait] = mean(values);
            spread[trait] = standard_deviation(values);
        }
    }

    /// How much it can mislead to take one member for all.
    [[nodiscard]] double risk() const {
        return static_cast<double>(members.size()) * std::ranges::max(spread);
    }

    std::vector<size_t> members;
    Look centre{};
    Look spread{};
};

double squared_distance(const Look& one, const Look& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0, std::plus(),
                              [](double a, double b) { return (a - b) * (a - b); });
}

} // namespace

Stretches survey_stretches(const Input& input, int length) {
    Stretches stretches;
    VideoReader reader(input, input.reopen(), 0);
    pairing::Clock clock(0, S2VK_SYNC_TIME, 0, {});
    std::vector<float> earlier_rows;
    try {
        for (int64_t number = 0; const std::optional<DecodedFrame> frame = reader.next();
             ++number) {
            throw_if_interrupted();
            clock.stamp(frame->timing);
            stretches.looks.resize(number / length + 1);
            if (number % glance_period == 0) {
                earlier_rows = rows_of(*frame->picture);
                stretches.frame_bytes =
                    static_cast<int64_t>(PictureLayout(frame->picture->format).bytes);
            } else if (number % glance_period == 1) {
                Look& sum = stretches.looks.back();
                std::ranges::transform(sum, look_of(earlier_rows, rows_of(*frame->picture)),
                                       sum.begin(), std::plus());
            }
        }
    } catch (const InputFault& fault) {
        throw std::runtime_error("cannot read " + input.quoted() + ": " + fault.what());
    }
    stretches.looks.resize(clock.arrived() / length);
    stretches.frame_rate = av_d2q(static_cast<double>(clock.arrived()) / clock.seconds(), 1001000);
    return stretches;
}

std::vector<Representative> representatives(std::vector<Look> looks, size_t count) {
    std::vector<size_t> all(looks.size());
    std::iota(all.begin(), all.end(), 0);
    const Look scale = Kind(looks, all).spread;
    for (Look& look : looks) {
        std::ranges::transform(look, scale, look.begin(),
                               [](double value, double unit) { return value / (unit + 1e-3); });
    }
    std::vector<Kind> kinds{{looks, all}};
    while (kinds.size() < count) {
        Kind& kind = *std::ranges::max_element(kinds, {}, &Kind::risk);
        const size_t trait = std::ranges::max_element(kind.spread) - kind.spread.begin();
        std::array<std::vector<size_t>, 2> sides;
        for (const size_t member : kind.members) {
            sides[static_cast<size_t>(looks[member][trait] > kind.centre[trait])].push_back(member);
        }
        if (sides[0].empty() || sides[1].empty()) {
            break;
        }
        kind = {looks, std::move(sides[0])};
        kinds.emplace_back(looks, std::move(sides[1]));
    }
    std::vector<Representative> chosen;
    for (const Kind& kind : kinds) {
        const size_t typical = std::ranges::min(kind.members, {}, [&](size_t member) {
            return squared_distance(looks[member], kind.centre);
        });
        chosen.push_back({static_cast<int64_t>(typical), static_cast<int>(kind.members.size())});
    }
    std::ranges::sort(chosen, {}, &Representative::stretch);
    return chosen;
}

} // namespace s2vk
