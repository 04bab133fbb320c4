#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "color/tags.hpp"

/// An ICC profile, as lcms2 reads it.
struct S2vkProfile {
public:
    struct Tags {
        int transfer;
        int primaries;
    };

    explicit S2vkProfile(std::span<const uint8_t> icc);

    /// Its description, in printable ASCII.
    std::string name;
    /// Why it cannot be applied; empty if it can.
    std::string fault;
    /// Where these say the same, they are used in its place.
    std::optional<Tags> tags;

    /// Turns rows of R'G'B' into linear light with BT.709's primaries. Any thread may call it.
    void linearize(const std::array<float*, 3>& rows, int width) const;

private:
    using Color = std::array<float, 3>;

    void read(std::span<const uint8_t> icc);
    void tabulate(bool is_gray);
    [[nodiscard]] Color look_up(const Color& signal) const;

    /// What each channel adds to the light. Empty where the channels interact.
    std::array<std::vector<Color>, 3> tables_;
    std::shared_ptr<void> transform_;
};

namespace s2vk {

/// ICC's parametric curve: (a x + b) ^ exponent from x = d on, and c x below it.
struct ToneCurve {
    double exponent;
    double a = 1;
    double b = 0;
    double c = 0;
    double d = 0;
};

inline constexpr ToneCurve srgb_curve = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};

// Equal arguments give the same profile, which lasts as long as the process.
const S2vkProfile* icc_profile(std::span<const uint8_t> icc);
const S2vkProfile* parametric_profile(const ToneCurve& curve, const Primaries& primaries);

} // namespace s2vk
