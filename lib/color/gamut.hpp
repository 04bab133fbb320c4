#pragma once

#include <array>

#include "color/tags.hpp"

namespace s2vk {

using Vector3 = std::array<double, 3>;
using Matrix3 = std::array<Vector3, 3>; ///< Row by row.

/// From linear RGB to CIE XYZ, with white's Y at 1.
Matrix3 rgb_to_xyz(const Primaries& primaries);

/// From one linear RGB to another. Bradford's transform takes white to white.
Matrix3 rgb_to_rgb(const Primaries& from, const Primaries& to);

} // namespace s2vk
