#include "metric/plan.hpp"

#include <algorithm>

namespace s2vk {
namespace {

/// SSIMULACRA 2.1's weights: X, Y and B, each at six scales.
constexpr std::array<Weights, channel_count * max_scales> weight_rows = {{
    {{0.0, 0.0007376606707406586, 0.0}, {0.0, 0.0007793481682867309, 0.0}},
    {{0.0, 0.0004371155730107379, 0.0},
     {1.1041726426657346, 0.00066284834129271, 0.00015231632783718752}},
    {{0.0, 0.0016406437456599754, 0.0}, {1.8422455520539298, 11.441172603757666, 0.0}},
    {{0.0007989109436015163, 0.000176816438078653, 0.0},
     {1.8787594979546387, 10.94906990605142, 0.0}},
    {{0.0007289346991508072, 0.9677937080626833, 0.0},
     {0.00014003424285435884, 0.9981766977854967, 0.00031949755934435053}},
    {{0.0004550992113792063, 0.0, 0.0}, {0.0013648766163243398, 0.0, 0.0}},
    {{0.0, 0.0, 0.0}, {7.466890328078848, 0.0, 17.445833984131262}},
    {{0.0006235601634041466, 0.0, 0.0},
     {6.683678146179332, 0.00037724407979611296, 1.027889937768264}},
    {{225.20515300849274, 0.0, 0.0},
     {19.213238186143016, 0.0011401524586618361, 0.001237755635509985}},
    {{176.39317598450694, 0.0, 0.0},
     {24.43300999870476, 0.28520802612117757, 0.0004485436923833408}},
    {{0.0, 0.0, 0.0}, {34.77906344483772, 44.835625328877896, 0.0}},
    {{0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}},
    {{0.0, 0.0008680556573291698, 0.0}, {0.0, 0.0, 0.0}},
    {{0.0, 0.0005313191874358747, 0.0}, {0.00016533814161379112, 0.0, 0.0}},
    {{0.0, 0.0, 0.0}, {0.0004179171803251336, 0.0017290828234722833, 0.0}},
    {{0.0020827005846636437, 0.0, 0.0}, {8.826982764996862, 23.19243343998926, 0.0}},
    {{95.1080498811086, 0.9863978034400682, 0.9834382792465353},
     {0.0012286405048278493, 171.2667255897307, 0.9807858872435379}},
    {{0.0, 0.0, 0.0}, {0.0005130064588990679, 0.0, 0.00010854057858411537}},
}};

/// Together, the weights under this move a score by less than 0.001.
constexpr double slight_weight = 0.01;

Weights without_slight(Weights weights) {
    const auto slight = [](double weight) { return weight < slight_weight; };
    std::ranges::replace_if(weights.mean, slight, 0.0);
    std::ranges::replace_if(weights.fourth, slight, 0.0);
    return weights;
}

bool has_edges(const Weights& weights) {
    return weights.has(map_artifact) || weights.has(map_detail_loss);
}

} // namespace

int Plan::find(Channel channel, int scale) const {
    const auto found = std::ranges::find_if(planes, [&](const PlanePlan& plane) {
        return plane.channel == channel && plane.scale == scale;
    });
    return found == planes.end() ? -1 : static_cast<int>(found - planes.begin());
}

Plan make_plan(Size size, S2vkMode mode) {
    Plan plan{size, mode, 0, {}};
    const int scales = scale_count(size);
    for (int scale = 0; scale < scales; ++scale) {
        for (const Channel channel : {channel_x, channel_y, channel_b}) {
            // As in libjxl, a picture with fewer scales takes rows that were fitted for others.
            const Weights& row = weight_rows[channel * scales + scale];
            const Weights weights = plan.fast() ? without_slight(row) : row;
            const bool structure = weights.has(map_structure);
            const bool edges = has_edges(weights);
            if (!structure && !edges) {
                continue;
            }
            const bool rounding_counts = structure || has_edges(without_slight(row));
            const Blur blur = rounding_counts && !plan.fast() ? Blur::recursion : Blur::fir;
            plan.planes.push_back(
                {channel, scale, size_at_scale(size, scale), weights, structure, edges, blur});
            plan.scales = scale + 1;
        }
    }
    return plan;
}

} // namespace s2vk
