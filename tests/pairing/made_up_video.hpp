#pragma once

#include <random>

#include "pairing/pairer.hpp"

namespace s2vk::test {

/// Frames of a pan, of which no two are alike.
inline constexpr int pan_length = 420;

struct MadeUpFrame {
    int shows = 0; ///< A frame of the pan.
    S2vkTiming timing{};
};

struct MadeUpVideo {
    std::vector<MadeUpFrame> frames;
    bool is_noisy = false; ///< As an encode is.
};

/// How a container stamps frames.
struct Container {
    S2vkRational rate;
    int ticks_a_second = 1000;
    int64_t first_tick = 0;

    [[nodiscard]] S2vkTiming timing(int64_t frame) const;
};

struct Paired {
    std::vector<std::pair<int64_t, int64_t>> pairs; ///< Frames and their reference frames.
    pairing::Tally tally;
};

struct Delivery {
    int64_t first_seen = 0; ///< Frames before this reference frame's time lack thumbnails.
    std::mt19937* eagerness = nullptr; ///< With it, frames also come before they are asked for.
};

Paired pair_up(const MadeUpVideo& distorted, const MadeUpVideo& reference,
               const pairing::Settings& settings = {}, const Delivery& delivery = {});

} // namespace s2vk::test
