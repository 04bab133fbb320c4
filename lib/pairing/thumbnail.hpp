#pragma once

#include <array>
#include <cstdint>

#include "ssimulacra2_vk.h"

namespace s2vk::pairing {

/// A thumbnail's block means, with brightness and contrast taken out: small enough to remember.
struct Outline {
    static constexpr int block = 8;
    static constexpr int columns = S2VK_THUMBNAIL_WIDTH / block;

    std::array<float, columns * S2VK_THUMBNAIL_HEIGHT / block> cells{};

    /// The mean squared difference, and a little for noise so that ratios of it mean something.
    [[nodiscard]] float error(const Outline& other) const;
};

/// A frame's luma, for comparing shapes: a fade or a change of levels must not pass for motion.
/// Its sums are of integers, so every machine pairs alike.
class Thumbnail {
public:
    explicit Thumbnail(const S2vkThumbnail& source);

    /// From -1 to 1, and 0 where either picture is flat.
    [[nodiscard]] double correlation(const Thumbnail& other) const;

    /// In squared 8-bit codes.
    [[nodiscard]] double variance() const;

    [[nodiscard]] bool is_identical(const Thumbnail& other) const;
    [[nodiscard]] const Outline& outline() const { return outline_; }

private:
    [[nodiscard]] int64_t covariance(const Thumbnail& other) const;

    int16_t luma_[S2VK_THUMBNAIL_HEIGHT][S2VK_THUMBNAIL_WIDTH];
    int64_t sum_ = 0;
    int64_t spread_ = 0; ///< The covariance with itself.
    Outline outline_;
};

} // namespace s2vk::pairing
