// Per-pixel arithmetic, written once in what C++ and GLSL have in common. Every rounding in this
// folder is part of the score: reorder nothing. This file is plain data and needs no prelude; the
// others have no include guard, as C++ reads them once for each instruction set, and need:
//
//   real                   float, or a vector of them that a float converts to; has + - * < >
//   word                   32 unsigned bits in the same shape; has - * >>
//   FUNCTION               goes before each function
//   INOUT(T)               a parameter that is read and written
//   EXACT                  goes before each computed local: `precise` in GLSL
//   to_word, from_word     a real's bits, and back
//   fused(a, b, c)         a * b + c with one rounding
//   negate(a)              -a, in a form that costs nothing as an argument of fused
//   divide(a, b)           correctly rounded
//   rough_divide(a, b)     within 2.5 ULP
//   select(when, a, b), min, max, abs, copy_sign(magnitude, sign)
//
// Include them in this order: parameters.h, curves.h, color.h, blur.h, error_maps.h.
#ifndef S2VK_ARITHMETIC_PARAMETERS_H
#define S2VK_ARITHMETIC_PARAMETERS_H

#ifdef __cplusplus
namespace s2vk {
#endif

const int model_yuv = 0;
const int model_rgb = 1;
const int model_gray = 2;

const int alpha_none = 0;
const int alpha_straight = 1;
const int alpha_premultiplied = 2;

const int curve_linear = 0;
const int curve_srgb = 1;
const int curve_gamma22 = 2;
const int curve_gamma24 = 3;
const int curve_gamma28 = 4;
const int curve_pq = 5;
const int curve_hlg = 6;

/// The branches of a conversion. Constant flags leave straight-line code.
struct ColorFlags {
    int model;
    int alpha;
    int curve;
    int mirrored; // the curve can meet a value below zero
    int gamut;    // the primaries are not BT.709's
    int floored;  // a cone response can fall below zero
};

struct ColorFactors {
    float scale[4]; // from samples to 0..1; Cb and Cr have theirs in the next four
    float cr_to_red;
    float cb_to_green;
    float cr_to_green;
    float cb_to_blue;
    float luminance[3]; // of the input's primaries, for HLG
    float gamut[9];     // to BT.709's primaries, row by row
};

#ifdef __cplusplus
} // namespace s2vk
#endif

#endif
