#include "analysis/groups.hpp"

#include <algorithm>

#include "analysis/hull.hpp"
#include "report/statistics.hpp"

namespace s2vk {
namespace {

Group group_named(const Study& study, const std::string& name) {
    std::vector<size_t> members;
    std::vector<RatePoint> points;
    std::map<int, std::vector<RatePoint>> by_height;
    for (size_t index = 0; index < study.encodes.size(); ++index) {
        if (const Encode& encode = study.encodes[index]; encode.group == name) {
            members.push_back(index);
            points.push_back({encode.bitrate, mean(encode.scores())});
            by_height[encode.source.height].push_back(points.back());
        }
    }
    if (by_height.size() == 1 ||
        std::ranges::any_of(points, [](RatePoint point) { return std::isnan(point.rate); })) {
        return {{name, points}, {}, {}};
    }
    Group group{{name, {}}, {}, {}};
    int last_height = 0;
    for (const size_t point : convex_hull(points)) {
        const int height = study.encodes[members[point]].source.height;
        if (last_height != 0 && height != last_height) {
            group.switch_points.push_back({last_height, height,
                                           overtaking(by_height[last_height], by_height[height],
                                                      group.curve.points.back(), points[point])});
        }
        group.curve.points.push_back(points[point]);
        group.hull.push_back(members[point]);
        last_height = height;
    }
    return group;
}

} // namespace

std::vector<Group> groups_of(const Study& study) {
    std::vector<Group> groups;
    for (const Encode& encode : study.encodes) {
        const auto is_its = [&](const Group& group) { return group.curve.name == encode.group; };
        if (!encode.group.empty() && std::ranges::none_of(groups, is_its)) {
            groups.insert(encode.group == study.anchor ? groups.begin() : groups.end(),
                          group_named(study, encode.group));
        }
    }
    return groups;
}

std::vector<NamedPoints> curves_of(std::span<const Group> groups) {
    std::vector<NamedPoints> curves(groups.size());
    std::ranges::transform(groups, curves.begin(), &Group::curve);
    return curves;
}

} // namespace s2vk
