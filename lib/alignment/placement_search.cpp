#include "alignment/placement_search.hpp"

#include <cmath>

#include "color/area.hpp"

namespace s2vk {
namespace {

constexpr int survey_samples = 24;
constexpr int survey_placements = 2000;
constexpr int coarse_samples = 64;
constexpr int fine_samples = 256;
constexpr int most_rounds = 32;

// Changes to a placement, each of which is tried both ways.
using Moves = std::array<S2vkArea, 4>;
constexpr Moves shifts = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {1, -1, 0, 0}}};
constexpr Moves sides = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {-1, 0, 1, 0}, {-1, 0, 2, 0}}};
constexpr Moves top_and_bottom = {{{0, 1, 0, 0}, {0, 0, 0, 1}, {0, -1, 0, 1}, {0, -1, 0, 2}}};

/// Between samples `index` and `index + 1`.
struct Position {
    int index;
    float beyond;
};

/// `pixel` counts from the picture's edge at full size.
Position position_at(double pixel, int level, int samples) {
    const double sample = std::clamp(pixel / (1 << level) - 0.5, 0.0, samples - 1.0);
    const int index = std::min(static_cast<int>(sample), samples - 2);
    return {index, static_cast<float>(sample - index)};
}

float interpolate(const Pyramid::Level& level, Position x, Position y) {
    const auto along = [&](const float* row) {
        return row[x.index] + x.beyond * (row[x.index + 1] - row[x.index]);
    };
    const float top = along(level.row(y.index));
    return top + y.beyond * (along(level.row(y.index + 1)) - top);
}

class Variance {
public:
    void add(double value) {
        sum_ += value;
        squares_ += value * value;
        ++count_;
    }

    [[nodiscard]] double value() const {
        return std::max(squares_ / count_ - sum_ * sum_ / count_ / count_, 0.0);
    }

private:
    double sum_ = 0;
    double squares_ = 0;
    double count_ = 0;
};

/// Rounding does not count as a gain.
void keep_better(Fit& best, const Fit& other) {
    if (other.misfit < best.misfit - 1e-9) {
        best = other;
    }
}

} // namespace

PlacementSearch::PlacementSearch(const HostPicture& reference, const HostPicture& distorted)
    : reference_(reference), distorted_(distorted) {}

Fit PlacementSearch::measure(const S2vkArea& placement, int level, int samples_a_side) const {
    const double across = static_cast<double>(distorted_.size().width) / placement.width;
    const double down = static_cast<double>(distorted_.size().height) / placement.height;
    const int their_level = std::clamp(level + static_cast<int>(std::lround(std::log2(across))), 0,
                                       distorted_.top_level());
    const Pyramid::Level& ours = reference_[level];
    const Pyramid::Level& theirs = distorted_[their_level];

    // Edges are left out, since the blur has drawn in what lies beyond them.
    const auto spread = [&](int start, int length) {
        const int margin = std::min(2 << level, length / 4);
        const int inner = length - 2 * margin;
        std::vector<double> pixels(std::clamp(inner >> level, 2, samples_a_side));
        for (size_t i = 0; i < pixels.size(); ++i) {
            pixels[i] = start + margin + 0.5 + static_cast<int>(i * inner / pixels.size());
        }
        return pixels;
    };
    const S2vkArea shared = intersection(placement, whole_area(reference_.size()));
    std::vector<std::pair<Position, Position>> columns;
    for (const double x : spread(shared.left, shared.width)) {
        columns.emplace_back(
            position_at(x, level, ours.size.width),
            position_at((x - placement.left) * across, their_level, theirs.size.width));
    }
    Variance difference;
    Variance mean;
    for (const double y : spread(shared.top, shared.height)) {
        const Position our_y = position_at(y, level, ours.size.height);
        const Position their_y =
            position_at((y - placement.top) * down, their_level, theirs.size.height);
        for (const auto& [our_x, their_x] : columns) {
            const float one = interpolate(ours, our_x, our_y);
            const float other = interpolate(theirs, their_x, their_y);
            difference.add(one - other);
            mean.add((one + other) / 2);
        }
    }
    return {placement, difference.value(), mean.value()};
}

Fit PlacementSearch::at(const S2vkArea& placement) const {
    return measure(placement, 0, fine_samples);
}

bool PlacementSearch::is_nested(const S2vkArea& placement) const {
    const auto nests = [](int start, int slack) {
        return start >= std::min(slack, 0) && start <= std::max(slack, 0);
    };
    return nests(placement.left, reference_.size().width - placement.width) &&
           nests(placement.top, reference_.size().height - placement.height);
}

/// Tries every placement that the level can tell apart.
Fit PlacementSearch::survey(Size size, int level) const {
    const int spare_x = reference_.size().width - size.width;
    const int spare_y = reference_.size().height - size.height;
    Fit best = measure(centered(size, reference_.size()), level, survey_samples);
    for (int top = std::min(spare_y, 0); top <= std::max(spare_y, 0); top += 1 << level) {
        for (int left = std::min(spare_x, 0); left <= std::max(spare_x, 0); left += 1 << level) {
            keep_better(best, measure({left, top, size.width, size.height}, level, survey_samples));
        }
    }
    return best;
}

Fit PlacementSearch::descend(const S2vkArea& start, std::span<const S2vkArea> moves,
                             int level) const {
    const int samples = level == 0 ? fine_samples : coarse_samples;
    Fit best = measure(start, level, samples);
    S2vkArea from{};
    for (int round = 0; round < most_rounds && from != best.placement; ++round) {
        from = best.placement;
        for (const S2vkArea& move : moves) {
            for (const int step : {1 << level, -(1 << level)}) {
                const S2vkArea to = {from.left + step * move.left, from.top + step * move.top,
                                     from.width + step * move.width,
                                     from.height + step * move.height};
                if (is_nested(to) && std::min(to.width, to.height) >= S2VK_MIN_SIDE) {
                    keep_better(best, measure(to, level, samples));
                }
            }
        }
    }
    return best;
}

Fit PlacementSearch::best_of_size(Size size) const {
    const int spare_x = reference_.size().width - size.width;
    const int spare_y = reference_.size().height - size.height;
    int level = 0;
    while (level < reference_.top_level() &&
           int64_t{(std::abs(spare_x) >> level) + 1} * ((std::abs(spare_y) >> level) + 1) >
               survey_placements) {
        ++level;
    }
    S2vkArea found = survey(size, level).placement;
    for (; level > 0; --level) {
        found = descend(found, shifts, level).placement;
    }
    // A repeating pattern can mislead the coarse levels, so the usual places are always tried.
    Fit best = at(centered(size, reference_.size()));
    keep_better(best, at({0, 0, size.width, size.height}));
    keep_better(best, at(found));
    best = descend(best.placement, shifts, 0);
    if (size == distorted_.size()) {
        return best;
    }
    // A scaled picture's sides were rounded.
    const bool fills_width = size.width == reference_.size().width;
    return evened(descend(best.placement, fills_width ? top_and_bottom : sides, 0));
}

/// A scaled picture shows its edges only to about a pixel, and video is cropped by twos.
Fit PlacementSearch::evened(const Fit& found) const {
    const auto [left, top, width, height] = found.placement;
    Fit best = {found.placement, 1.2 * found.misfit, found.contrast};
    for (int ups = 0; ups < 16; ++ups) {
        const auto even = [ups](int edge, int bit) { return (edge + (ups >> bit & 1)) & ~1; };
        S2vkArea area = {even(left, 0), even(top, 1), 0, 0};
        area.width = even(left + width, 2) - area.left;
        area.height = even(top + height, 3) - area.top;
        if (is_nested(area) && std::min(area.width, area.height) >= S2VK_MIN_SIDE) {
            keep_better(best, at(area));
        }
    }
    return best.placement == found.placement ? found : best;
}

Fit PlacementSearch::best_near(const S2vkArea& start) const {
    std::vector<S2vkArea> moves(sides.begin(), sides.end());
    moves.insert(moves.end(), top_and_bottom.begin(), top_and_bottom.end());
    S2vkArea found = start;
    for (int level = std::max(reference_.top_level() - 3, 0); level > 0; --level) {
        found = descend(found, moves, level).placement;
    }
    return evened(descend(found, moves, 0));
}

int PlacementSearch::leeway(const S2vkArea& placement) const {
    return 2 * std::max(placement.width / distorted_.size().width, 1);
}

std::optional<Fit> PlacementSearch::best_beside(const S2vkArea& placement) const {
    const int step = leeway(placement);
    std::optional<Fit> best;
    for (const auto& [right, down] : {std::pair{step, 0}, {-step, 0}, {0, step}, {0, -step}}) {
        const S2vkArea moved = {placement.left + right, placement.top + down, placement.width,
                                placement.height};
        if (is_nested(moved)) {
            const Fit fit = at(moved);
            best = best && best->misfit <= fit.misfit ? best : fit;
        }
    }
    return best;
}

} // namespace s2vk
