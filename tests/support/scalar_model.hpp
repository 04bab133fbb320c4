// SSIMULACRA 2 in plain loops: the one deliberate second copy of the arithmetic.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "metric/geometry.hpp"
#include "support/pictures.hpp"

namespace s2vk::test {

template <class Real> struct Plane {
    Plane() = default;
    explicit Plane(Size plane_size)
        : size(plane_size), values(static_cast<size_t>(size.width) * size.height) {}

    Real& at(int x, int y) { return values[static_cast<size_t>(y) * size.width + x]; }
    [[nodiscard]] Real at(int x, int y) const {
        return values[static_cast<size_t>(y) * size.width + x];
    }
    [[nodiscard]] Real clamped(int x, int y) const {
        return at(std::clamp(x, 0, size.width - 1), std::clamp(y, 0, size.height - 1));
    }
    [[nodiscard]] Real or_zero(int x, int y) const {
        return x >= 0 && y >= 0 && x < size.width && y < size.height ? at(x, y) : 0;
    }

    Size size;
    std::vector<Real> values;
};

/// R, G, B or X, Y, B.
using Image = std::array<Plane<float>, 3>;

namespace model {

/// Takes an integer RGB or grey picture as plain sRGB.
Image srgb_to_linear(const TestPicture& picture, float background);

Image halve(const Image& linear);
Image to_xyb(const Image& linear);
Plane<float> blur(const Plane<float>& plane);

/// Each pixel's structure error, from two planes of XYB.
Plane<double> structure_map(const Plane<float>& reference, const Plane<float>& distorted);

/// libjxl's score of two linear pictures.
double score(const Image& reference, const Image& distorted);

/// The same formula in float64, which the fast mode follows.
double formula_score(const Image& reference, const Image& distorted);

} // namespace model
} // namespace s2vk::test
