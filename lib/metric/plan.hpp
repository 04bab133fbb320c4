#pragma once

#include <array>
#include <vector>

#include "metric/geometry.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk {

enum MapKind { map_structure, map_artifact, map_detail_loss };
inline constexpr int map_count = 3;

/// The weights of each map's mean and of its 4-norm, by MapKind.
struct Weights {
    std::array<double, map_count> mean;
    std::array<double, map_count> fourth;

    [[nodiscard]] bool has(MapKind map) const { return mean[map] > 0 || fourth[map] > 0; }
};

enum class Blur { recursion, fir };

/// One channel at one scale.
struct PlanePlan {
    Channel channel;
    int scale;
    Size size;
    Weights weights;
    bool structure; ///< Needs the structure map: five blurs, or four in the fast mode.
    bool edges;     ///< Needs the artifact or the detail loss map: two blurs.
    /// In the reference mode the FIR serves only planes that have no structure map and weigh so
    /// little that 16 bits can store them.
    Blur blur;
};

/// The work that one size of picture needs.
struct Plan {
    Size size;
    S2vkMode mode;
    int scales;                    ///< One more than the highest scale among the planes.
    std::vector<PlanePlan> planes; ///< Those with any weight, by scale and then channel.

    [[nodiscard]] bool fast() const { return mode == S2VK_MODE_FAST; }

    /// The index in `planes`, or -1.
    [[nodiscard]] int find(Channel channel, int scale) const;
};

Plan make_plan(Size size, S2vkMode mode);

} // namespace s2vk
