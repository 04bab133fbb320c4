#pragma once

#include <array>

#include "alignment/aligner.hpp"
#include "alignment/field_check.hpp"
#include "pairing/pairer.hpp"
#include "session/scorer.hpp"

namespace s2vk {

/// Each distorted input's frame rate over the reference's; 0 where unknown.
using RateRatios = std::array<double, S2VK_MAX_DISTORTED>;

RateRatios rate_ratios_of(const pairing::Group& group);

/// Looks at pairs before they are scored, for what their formats do not say: whether an input of
/// another size was scaled or cropped, and whether one was deinterlaced. It throws a Refusal where
/// a score would mean nothing. Progressive pairs of one size cost it nothing.
class Inspector {
public:
    explicit Inspector(S2vkAlign align);

    /// Sets the placement of each distorted picture, by the best reading so far.
    void look(Pictures& pictures, const RateRatios& rate_ratios);

    /// The same for pictures that may not be partners, and so without learning from them. False
    /// where a placement is a mere guess.
    bool guess(Pictures& pictures) const;

    /// No later pair can change a placement, unless it brings a new size.
    [[nodiscard]] bool is_settled() const;

    /// There are no more pairs.
    void finish();

private:
    struct Input {
        std::vector<Aligner> aligners; ///< One for each pair of sizes that it has had.
        FieldCheck fields;
    };

    /// Null where the sizes are equal.
    Aligner* aligner_for(int input, const S2vkFormat& reference, const S2vkFormat& distorted);

    S2vkAlign align_;
    std::array<Input, S2VK_MAX_DISTORTED> inputs_;
};

} // namespace s2vk
