#pragma once

#include "report_page/drawing.hpp"

namespace s2vk {

/// What one clip's pictures may cost.
struct Allowance {
    double bytes = 0;  ///< In the page.
    double pixels = 0; ///< Bounds the time, where pictures take few bytes. One frame is exempt.
};

struct Gallery {
    std::vector<DrawnFrame> frames;
    size_t left_out = 0; ///< Offers that did not fit.
    std::vector<std::string> notes;

    [[nodiscard]] size_t bytes_in_page() const;
};

/// Draws as many of the offers as fit, or the worst part of one. Only the worst and the most
/// different frames may take more than a quarter of the allowance.
Gallery draw_gallery(const Study& study, std::span<const Offer> offers, const Allowance& allowance);

} // namespace s2vk
