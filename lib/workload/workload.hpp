#pragma once

#include <span>
#include <vector>

#include "color/conversion.hpp"
#include "metric/heat_map.hpp"

namespace s2vk {

/// What a back end does with each submission. Input 0 is the reference.
struct Workload {
    Plan plan;
    std::vector<Conversion> conversions;
    std::vector<float> backgrounds; ///< Each is scored, and the lowest score counts.
    bool heat_map = false;
    S2vkArea area{}; ///< Of the reference; the plan has its size.

    [[nodiscard]] Size reference_size() const;
    [[nodiscard]] int input_count() const { return static_cast<int>(conversions.size()); }
    [[nodiscard]] int distorted_count() const { return input_count() - 1; }
    [[nodiscard]] int background_count() const { return static_cast<int>(backgrounds.size()); }

    /// In all the pairs that a submission compares.
    [[nodiscard]] size_t pixels() const;
};

/// `inputs` must have come from settle().
Workload make_workload(const S2vkInputs& inputs, const S2vkSettings& settings);

const S2vkPicture& picture_of(const S2vkSubmission& submission, int input);
bool is_present(const S2vkPicture& picture);

/// What a back end measured on one background.
struct Measurement {
    std::vector<std::vector<PlaneSums>> sums; ///< By distorted input; unread for an absent one.
    std::vector<ErrorMaps> maps;              ///< The first distorted input's, for a heat map.
};

/// Scores a submission from a measurement for each background, and draws its heat map.
S2vkResult conclude(const Workload& workload, const S2vkSubmission& submission,
                    std::span<const Measurement> measurements);

} // namespace s2vk
