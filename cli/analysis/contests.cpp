#include "analysis/contests.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "report/statistics.hpp"

namespace s2vk {

Difference difference(const Encode& first, const Encode& second) {
    std::vector<double> gaps;
    auto other = second.samples.begin();
    for (const Sample& sample : first.samples) {
        while (other != second.samples.end() && other->reference_frame < sample.reference_frame) {
            ++other;
        }
        if (other != second.samples.end() && other->reference_frame == sample.reference_frame) {
            gaps.push_back(sample.score - other->score);
            ++other;
        }
    }
    if (gaps.empty()) {
        return {};
    }
    const auto share = [&gaps](auto counted) {
        return static_cast<double>(std::ranges::count_if(gaps, counted)) /
               static_cast<double>(gaps.size());
    };
    return {gaps.size(), mean(gaps), share([](double gap) { return gap > 0; }),
            share([](double gap) { return gap < 0; }), mean_interval(gaps)};
}

std::vector<Contest> nearest_contests(const Study& study) {
    const std::vector<Encode>& encodes = study.encodes;
    const bool has_bitrates =
        std::ranges::all_of(encodes, [](const Encode& encode) { return encode.bitrate > 0; });
    std::vector<double> places(encodes.size());
    std::ranges::transform(encodes, places.begin(), [&](const Encode& encode) {
        return has_bitrates ? std::log(encode.bitrate) : mean(encode.scores());
    });
    std::set<std::pair<size_t, size_t>> pairs;
    for (size_t one = 0; encodes.size() > 1 && one < encodes.size(); ++one) {
        const auto remoteness = [&](size_t other) {
            return std::tuple(other == one, encodes[other].group == encodes[one].group,
                              std::abs(places[other] - places[one]));
        };
        const size_t nearest =
            std::ranges::min(std::views::iota(size_t{0}, encodes.size()), {}, remoteness);
        pairs.insert(std::minmax(one, nearest));
    }
    std::vector<Contest> contests;
    contests.reserve(pairs.size());
    for (const auto& [first, second] : pairs) {
        contests.push_back({first, second, difference(encodes[first], encodes[second])});
    }
    return contests;
}

} // namespace s2vk
