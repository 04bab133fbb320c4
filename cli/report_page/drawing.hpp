#pragma once

#include <set>

#include "report_page/frame_choice.hpp"
#include "report_page/rendering.hpp"

namespace s2vk {

/// One reference frame, with the encodes' frames that were scored against it.
struct DrawnFrame {
    Offer offer;
    std::optional<Rendering> reference;
    std::vector<std::optional<Rendering>> encodes;
};

struct Drawing {
    std::vector<DrawnFrame> frames;
    /// The names of the inputs that lack pictures, by the reason.
    std::map<std::string, std::set<std::string>> faults;
};

/// Decodes and renders these frames of the reference and of the encodes with these indices. A file
/// that cannot be read costs only its own pictures.
Drawing draw_frames(const Study& study, std::span<const Offer> offers,
                    std::span<const size_t> encodes, const S2vkArea& window);

} // namespace s2vk
