// The shared colour arithmetic on single floats.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "arithmetic/cpp_keywords.h"
#include "arithmetic/parameters.h"

namespace s2vk::scalar {

using real = float;
using word = uint32_t;
using std::abs;
using std::max;
using std::min;

FUNCTION word to_word(real value) {
    return std::bit_cast<word>(value);
}

FUNCTION real from_word(word bits) {
    return std::bit_cast<real>(bits);
}

FUNCTION real fused(real a, real b, real c) {
    return std::fma(a, b, c);
}

FUNCTION real negate(real a) {
    return -a;
}

FUNCTION real divide(real a, real b) {
    return a / b;
}

FUNCTION real select(bool when, real a, real b) {
    return when ? a : b;
}

FUNCTION real copy_sign(real magnitude, real sign) {
    return std::copysign(magnitude, sign);
}

#include "arithmetic/curves.h"

#include "arithmetic/color.h"

} // namespace s2vk::scalar
