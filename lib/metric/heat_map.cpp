#include "metric/heat_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

namespace s2vk {
namespace {

using Color = std::array<uint8_t, 3>;

/// The score at the bright end of the scale.
constexpr double brightest_score = -20;

/// Nine even stops of Inferno, by Nathaniel Smith and Stefan van der Walt (CC0).
constexpr std::array<Color, 9> color_stops = {{{0, 0, 4},
                                               {33, 12, 74},
                                               {87, 16, 110},
                                               {138, 34, 106},
                                               {188, 55, 84},
                                               {228, 90, 49},
                                               {249, 142, 9},
                                               {249, 203, 53},
                                               {252, 255, 164}}};

/// Colours by the leading bits of a float error, which step through it by under 1%.
class Palette {
public:
    Palette() : colors_(key(largest) - key(smallest) + 1) {
        for (uint32_t index = 0; index < colors_.size(); ++index) {
            const auto error = std::bit_cast<float>((key(smallest) + index) << dropped_bits);
            colors_[index] = heat_map_color(heat_map_level(score_of_error(error)));
        }
    }

    [[nodiscard]] const Color& operator[](float error) const {
        return colors_[std::clamp(key(error), key(smallest), key(largest)) - key(smallest)];
    }

private:
    static constexpr int dropped_bits = 16;
    static constexpr float smallest = 1e-4F;
    static constexpr float largest = 128;

    static uint32_t key(float error) { return std::bit_cast<uint32_t>(error) >> dropped_bits; }

    std::vector<Color> colors_;
};

/// What a map's value adds to its pixel, such that the plane's mean is the map's weighted norms.
struct Share {
    float linear;
    float fourth;

    float operator()(float value) const {
        const float square = value * value;
        return linear * value + fourth * square * square;
    }
};

Share share_of(const PlanePlan& plane, const PlaneSums& sums, int map) {
    constexpr double negligible = 1e-30;
    const double mean_fourth = std::max(sums.fourth[map] / plane.size.area(), negligible);
    return {static_cast<float>(plane.weights.mean[map]),
            static_cast<float>(weighted_fourth_norm(plane, sums, map) / mean_fourth)};
}

void add_plane_row(const PlanePlan& plane, const ErrorMaps& maps,
                   const std::array<Share, map_count>& shares, int y, float* errors) {
    const auto [structure, artifact, detail_loss] = shares;
    if (plane.structure) {
        const float* values = maps.structure + y * maps.stride;
        for (int x = 0; x < plane.size.width; ++x) {
            errors[x] += structure(values[x]);
        }
    }
    if (plane.edges) {
        const float* ratios = maps.edge_ratio + y * maps.stride;
        for (int x = 0; x < plane.size.width; ++x) {
            const float gained = 0.5F * (ratios[x] + std::abs(ratios[x]));
            errors[x] += artifact(gained) + detail_loss(gained - ratios[x]);
        }
    }
}

/// Sums the planes' shares from the coarsest scale up, a row at a time. Each scale is enlarged
/// bilinearly into the next, which keeps its mean and shows no blocks.
class ErrorPyramid {
public:
    ErrorPyramid(const Plan& plan, std::span<const ErrorMaps> maps, std::span<const PlaneSums> sums)
        : plan_(plan), maps_(maps), levels_(plan.scales), between_(plan.size.width + 2) {
        for (size_t index = 0; index < plan.planes.size(); ++index) {
            const PlanePlan& plane = plan.planes[index];
            shares_.push_back({share_of(plane, sums[index], map_structure),
                               share_of(plane, sums[index], map_artifact),
                               share_of(plane, sums[index], map_detail_loss)});
        }
    }

    /// Valid until the second next row of that scale is asked for.
    const float* row(int scale, int y) {
        const Size size = size_at_scale(plan_.size, scale);
        y = std::clamp(y, 0, size.height - 1);
        Row& kept = levels_[scale][y % 2];
        if (kept.y != y) {
            kept.y = y;
            kept.errors.assign(size.width + 1, 0);
            if (scale + 1 < plan_.scales) {
                enlarge(scale + 1, y, kept.errors.data());
            }
            for (size_t index = 0; index < plan_.planes.size(); ++index) {
                if (const PlanePlan& plane = plan_.planes[index]; plane.scale == scale) {
                    add_plane_row(plane, maps_[index], shares_[index], y, kept.errors.data());
                }
            }
        }
        return kept.errors.data();
    }

private:
    struct Row {
        int y = -1;
        std::vector<float> errors;
    };

    static float near_blend(float near, float far) { return 0.75F * near + 0.25F * far; }

    void enlarge(int scale, int fine_y, float* fine) {
        const int width = size_at_scale(plan_.size, scale).width;
        const float* near = row(scale, fine_y / 2);
        const float* far = row(scale, fine_y / 2 + (fine_y % 2 == 0 ? -1 : 1));
        float* between = between_.data() + 1;
        std::transform(near, near + width, far, between, near_blend);
        between[-1] = between[0];
        between[width] = between[width - 1];
        for (int x = 0; x < width; ++x) {
            fine[2 * x] = near_blend(between[x], between[x - 1]);
            fine[2 * x + 1] = near_blend(between[x], between[x + 1]);
        }
    }

    const Plan& plan_;
    std::span<const ErrorMaps> maps_;
    std::vector<std::array<Share, map_count>> shares_;
    std::vector<std::array<Row, 2>> levels_;
    std::vector<float> between_;
};

} // namespace

double heat_map_level(double score) {
    return std::clamp((100 - score) / (100 - brightest_score), 0.0, 1.0);
}

std::array<uint8_t, 3> heat_map_color(double level) {
    const double position = std::clamp(level, 0.0, 1.0) * (color_stops.size() - 1);
    const size_t stop = std::min(static_cast<size_t>(position), color_stops.size() - 2);
    Color color;
    for (int channel = 0; channel < 3; ++channel) {
        color[channel] = static_cast<uint8_t>(
            std::lround(std::lerp(color_stops[stop][channel], color_stops[stop + 1][channel],
                                  position - static_cast<double>(stop))));
    }
    return color;
}

void draw_heat_map(const Plan& plan, std::span<const ErrorMaps> maps,
                   std::span<const PlaneSums> sums, uint8_t* rgb, ptrdiff_t stride) {
    static const Palette palette;
    ErrorPyramid pyramid(plan, maps, sums);
    for (int y = 0; y < plan.size.height; ++y) {
        const float* errors = pyramid.row(0, y);
        for (int x = 0, width = plan.size.width; x < width; ++x) {
            std::memcpy(rgb + y * stride + 3 * x, palette[errors[x]].data(), 3);
        }
    }
}

} // namespace s2vk
