#pragma once

#include <map>

#include "analysis/study.hpp"
#include "report/json.hpp"

namespace s2vk {

/// The points of the charts over time. Each stands for a stretch of reference frames, of which some
/// were scored, or with which a gap in an encode's scores begins.
class Timeline {
public:
    Timeline(const Study& study, size_t most_points);

    [[nodiscard]] Json json() const;
    [[nodiscard]] Json line(const Encode& encode) const;

private:
    struct Point {
        int64_t first_frame = 0;
        int64_t last_frame = 0;
        size_t index = 0;
    };

    [[nodiscard]] int64_t stretch_of(int64_t reference_frame) const;
    [[nodiscard]] std::vector<int64_t> gaps_of(const Encode& encode) const;
    [[nodiscard]] double time_near(int64_t reference_frame) const;

    std::map<int64_t, double> times_; ///< By reference frame.
    int64_t stretch_length_ = 1;
    std::map<int64_t, Point> points_; ///< By stretch.
};

} // namespace s2vk
