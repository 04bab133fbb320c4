#pragma once

#include "alignment/brightness_reader.hpp"

namespace s2vk {

/// Whether a distorted input's frame rate, over the reference's, is that of film to its telecine.
bool is_film_rate(double rate_ratio);

/// Finds an encode that shows one moment where its reference weaves two. Its score would measure
/// the deinterlacer. An encode that keeps the combing, or only blurs it, passes.
class FieldCheck {
public:
    /// Whether this pair should be looked at. `rate_ratio` is 0 where unknown.
    bool wants(const S2vkFormat& reference, double rate_ratio);

    /// True once enough pairs have shown it. The distorted format has its placement.
    bool finds_deinterlacing(const HostPicture& reference, const HostPicture& distorted);

private:
    int64_t offered_ = 0;
    int evidence_ = 0;
};

} // namespace s2vk
