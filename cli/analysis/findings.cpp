#include "analysis/findings.hpp"

#include <algorithm>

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

Findings::Findings(const Study& study) {
    for (size_t first = 0; first < study.encodes.size(); ++first) {
        const Encode& encode = study.encodes[first];
        for (size_t second = first + 1; second < study.encodes.size(); ++second) {
            contests.push_back({first, second, difference(encode, study.encodes[second])});
        }
        if (!encode.group.empty()) {
            auto group = std::ranges::find(groups, encode.group, &NamedPoints::name);
            if (group == groups.end()) {
                group = groups.insert(group, {encode.group, {}});
            }
            group->points.push_back({encode.bitrate, mean(encode.scores())});
        }
    }
}

} // namespace s2vk
