// Makes GLSL read the arithmetic and the interface that it shares with C++.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#ifdef STORAGE_16BIT
#extension GL_EXT_shader_16bit_storage : require
#endif

#define real float
#define word uint
#define Address uvec2
#define FUNCTION
#define SHARED_FUNCTION
#define INOUT(T) inout T
#define EXACT precise
#define to_word floatBitsToUint
#define from_word uintBitsToFloat

#ifdef EMULATED_FMA
// The product is exact in float64, and `lost` is what rounding the sum dropped. With that folded
// into the last bit (round to odd), a second rounding gives what a single one would. That one is
// done on the bits: a compiler may skip a conversion to float32 that is widened again.
float fused(float a, float b, float c) {
    precise double product = double(a) * double(b);
    precise double sum = product + double(c);
    precise double kept_of_c = sum - product;
    precise double lost = (product - (sum - kept_of_c)) + (double(c) - kept_of_c);
    uvec2 bits = unpackDouble2x32(sum);
    uint inexact = uint(lost != 0.0lf);
    uint rounded_away = inexact & uint((lost < 0.0lf) != (sum < 0.0lf));
    uint borrow, carry;
    uint odd = usubBorrow(bits.x, rounded_away, borrow) | inexact;

    const uint extra_bits = 29u;
    const uint under_half = (1u << (extra_bits - 1u)) - 1u;
    uint nearest = uaddCarry(odd, under_half + ((odd >> extra_bits) & 1u), carry);
    bits = uvec2(nearest >> extra_bits << extra_bits, bits.y - borrow + carry);
    return float(packDouble2x32(bits));
}
#else
float fused(float a, float b, float c) {
    precise float result = fma(a, b, c);
    return result;
}
#endif

// Exact anyway. Marked precise, it would cost an instruction instead of joining the next one.
float negate(float a) {
    return -a;
}

float rough_divide(float a, float b) {
    precise float quotient = a / b;
    return quotient;
}

// Vulkan lets a division be 2.5 ULP off; one step on the exact remainder rounds it correctly.
float divide(float a, float b) {
    precise float reciprocal = 1.0 / b;
    precise float quotient = a * reciprocal;
    return fused(fused(negate(quotient), b, a), reciprocal, quotient);
}

float select(bool when, float a, float b) {
    return when ? a : b;
}

float copy_sign(float magnitude, float sign) {
    return from_word(to_word(magnitude) | (to_word(sign) & 0x80000000u));
}

#include "arithmetic/parameters.h"
#include "arithmetic/curves.h"
#include "arithmetic/color.h"
#include "arithmetic/blur.h"
#include "arithmetic/error_maps.h"
#include "interface.h"

/// The float whose bits are these plus an integer under 2^23 is 2^23 plus that integer.
/// GPUs convert integers at a fraction of the rate at which they do this.
const uint integer_base_bits = 0x4B000000u;
const float integer_base = 8388608.0;
