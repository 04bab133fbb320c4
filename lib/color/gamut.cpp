#include "color/gamut.hpp"

namespace s2vk {
namespace {

constexpr Matrix3 bradford = {
    {{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};

double dot(const Vector3& a, const Vector3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector3 cross(const Vector3& a, const Vector3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Matrix3 from_columns(const Vector3& a, const Vector3& b, const Vector3& c) {
    return {{{a[0], b[0], c[0]}, {a[1], b[1], c[1]}, {a[2], b[2], c[2]}}};
}

Matrix3 diagonal(const Vector3& v) {
    return {{{v[0], 0, 0}, {0, v[1], 0}, {0, 0, v[2]}}};
}

Vector3 operator*(const Matrix3& m, const Vector3& v) {
    return {dot(m[0], v), dot(m[1], v), dot(m[2], v)};
}

Matrix3 operator*(const Matrix3& a, const Matrix3& b) {
    const Matrix3 columns = from_columns(b[0], b[1], b[2]);
    return from_columns(a * columns[0], a * columns[1], a * columns[2]);
}

Matrix3 inverse(const Matrix3& m) {
    const double scale = 1 / dot(m[0], cross(m[1], m[2]));
    return diagonal({scale, scale, scale}) *
           from_columns(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

Vector3 xyz(Chromaticity color) {
    return {color.x / color.y, 1, (1 - color.x - color.y) / color.y};
}

/// From linear RGB to cone responses relative to white's.
Matrix3 rgb_to_adapted_cones(const Primaries& primaries) {
    return inverse(diagonal(bradford * xyz(primaries.white))) * bradford * rgb_to_xyz(primaries);
}

} // namespace

Matrix3 rgb_to_xyz(const Primaries& primaries) {
    const Matrix3 corners =
        from_columns(xyz(primaries.red), xyz(primaries.green), xyz(primaries.blue));
    return corners * diagonal(inverse(corners) * xyz(primaries.white));
}

Matrix3 rgb_to_rgb(const Primaries& from, const Primaries& to) {
    return inverse(rgb_to_adapted_cones(to)) * rgb_to_adapted_cones(from);
}

} // namespace s2vk
