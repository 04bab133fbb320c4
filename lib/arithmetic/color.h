// From resampled samples to linear light, down the scales, and to XYB. See parameters.h.

struct Rgb {
    real r;
    real g;
    real b;
};

struct Xyb {
    real x;
    real y;
    real b;
};

FUNCTION Rgb make_rgb(real r, real g, real b) {
    Rgb color = {r, g, b};
    return color;
}

/// Samples are codes less their offset. Gray reads only `s0`.
FUNCTION Rgb apply_matrix(int model, ColorFactors factors, real s0, real s1, real s2) {
    EXACT real first = s0 * factors.scale[0];
    if (model == model_gray) {
        return make_rgb(first, first, first);
    }
    if (model == model_rgb) {
        EXACT real second = s1 * factors.scale[1];
        EXACT real third = s2 * factors.scale[2];
        return make_rgb(first, second, third);
    }
    return make_rgb(fused(factors.cr_to_red, s2, first),
                    fused(factors.cr_to_green, s2, fused(factors.cb_to_green, s1, first)),
                    fused(factors.cb_to_blue, s1, first));
}

FUNCTION Rgb blend(int alpha, ColorFactors factors, Rgb color, real s3, float background) {
    EXACT real opacity = s3 * factors.scale[3];
    EXACT real behind = (1.0f - opacity) * background;
    real weight = alpha == alpha_straight ? opacity : real(1.0f);
    EXACT real r = weight * color.r + behind;
    EXACT real g = weight * color.g + behind;
    EXACT real b = weight * color.b + behind;
    return make_rgb(r, g, b);
}

FUNCTION real mix_rgb(float r, float g, float b, Rgb color) {
    EXACT real blue = b * color.b;
    return fused(r, color.r, fused(g, color.g, blue));
}

FUNCTION real hlg_gain(real luminance) {
    EXACT real gain = fifth_root(abs(luminance)) * 10.0f;
    return gain;
}

/// From HLG's scene light to that of a 1000 nit display, with 100 nits at 1.
FUNCTION Rgb hlg_display(ColorFactors factors, Rgb scene) {
    real gain =
        hlg_gain(mix_rgb(factors.luminance[0], factors.luminance[1], factors.luminance[2], scene));
    EXACT real r = scene.r * gain;
    EXACT real g = scene.g * gain;
    EXACT real b = scene.b * gain;
    return make_rgb(r, g, b);
}

FUNCTION Rgb apply_gamut(ColorFactors factors, Rgb color) {
    return make_rgb(mix_rgb(factors.gamut[0], factors.gamut[1], factors.gamut[2], color),
                    mix_rgb(factors.gamut[3], factors.gamut[4], factors.gamut[5], color),
                    mix_rgb(factors.gamut[6], factors.gamut[7], factors.gamut[8], color));
}

/// The whole way from one pixel's resampled samples to linear BT.709 RGB. `s3` is alpha.
FUNCTION Rgb to_linear(ColorFlags flags, ColorFactors factors, real s0, real s1, real s2, real s3,
                       float background) {
    Rgb color = apply_matrix(flags.model, factors, s0, s1, s2);
    if (flags.alpha != alpha_none) {
        color = blend(flags.alpha, factors, color, s3, background);
    }
    color.r = apply_curve(flags.curve, flags.mirrored != 0, color.r);
    if (flags.model == model_gray) {
        color = make_rgb(color.r, color.r, color.r);
    } else {
        color.g = apply_curve(flags.curve, flags.mirrored != 0, color.g);
        color.b = apply_curve(flags.curve, flags.mirrored != 0, color.b);
    }
    if (flags.curve == curve_hlg) {
        color = hlg_display(factors, color);
    }
    if (flags.gamut != 0) {
        color = apply_gamut(factors, color);
    }
    return color;
}

/// One channel of the next scale's pixel.
FUNCTION real mean_of_four(real top_left, real top_right, real bottom_left, real bottom_right) {
    EXACT real mean = (((top_left + top_right) + bottom_left) + bottom_right) * 0.25f;
    return mean;
}

/// From linear RGB to the L, M and S cones, row by row.
const float cone_mix[9] = {0.300000012f,  0.621999979f, 0.0780000016f, 0.230000004f, 0.691999972f,
                           0.0780000016f, 0.243422687f, 0.204767451f,  0.551809847f};
const float cone_bias = 0.00379307335f;
const float cone_bias_root = 0.155954197f;
// Stands in for zero, which the roots cannot take: its root vanishes beside cone_bias_root.
const float cone_floor = 6.5e-27f;

const float x_gain = 7.0f; // halving is exact, so this rounds as libjxl's 0.5 and then 14 do
const float x_offset = 0.42f;
const float y_offset = 0.01f;
const float b_offset = 0.55f;

/// What a step of Newton's method needs of the inverse root so far.
struct RootTerms {
    real fourth;
    real scaled;
};

FUNCTION RootTerms root_terms(real root) {
    EXACT real square = root * root;
    EXACT real fourth = square * square;
    EXACT real scaled = 1.33333337f * root;
    RootTerms terms = {fourth, scaled};
    return terms;
}

/// They depend on the cone's exponent alone.
FUNCTION RootTerms first_root_terms(real cone) {
    return root_terms(from_word(0x54800000u - (to_word(cone) >> 23) * 0x002AAAAAu));
}

FUNCTION real newton_step(RootTerms terms, real minus_third) {
    return fused(minus_third, terms.fourth, terms.scaled);
}

/// libjxl's cube root, less cone_bias_root.
FUNCTION real reference_root(real cone, RootTerms first) {
    EXACT real minus_third = -0.333333343f * cone;
    real near = newton_step(first, minus_third);
    near = newton_step(root_terms(near), minus_third);
    near = newton_step(root_terms(near), minus_third);
    EXACT real square = near * near;
    EXACT real fourth = square * square;
    real inverse = fused(0.333333343f, fused(negate(cone), fourth, near), near);
    EXACT real inverse_square = inverse * inverse;
    return fused(inverse_square, cone, -cone_bias_root);
}

/// The same within 4e-6 of its value, in half the operations.
FUNCTION real fast_root(real cone) {
    real guess = from_word(0x54640000u - (to_word(cone) >> 16) * 21845u);
    EXACT real root = (cone * guess) * guess;
    EXACT real miss = root * guess;
    real correction = cubic(miss, 5.29556847f, -17.2813873f, 29.3339787f, -19.2880783f);
    return fused(root, correction, -cone_bias_root);
}

/// L, M or S, by its row of cone_mix.
FUNCTION real mix_cone(int row, Rgb color) {
    return fused(
        cone_mix[3 * row], color.r,
        fused(cone_mix[3 * row + 1], color.g, fused(cone_mix[3 * row + 2], color.b, cone_bias)));
}

/// `fast` is the mode and `floored` the conversion's flag.
FUNCTION real cone_root(bool fast, bool floored, real cone) {
    if (floored) {
        cone = max(cone, cone_floor);
    }
    return fast ? fast_root(cone) : reference_root(cone, first_root_terms(cone));
}

FUNCTION Xyb roots_to_xyb(real l, real m, real s) {
    EXACT real x = (l - m) * x_gain + x_offset;
    EXACT real mean = 0.5f * (l + m);
    EXACT real y = mean + y_offset;
    EXACT real b = (s - mean) + b_offset;
    Xyb result = {x, y, b};
    return result;
}

/// An unused `b` costs nothing.
FUNCTION Xyb to_xyb(bool fast, bool floored, Rgb color) {
    real l = cone_root(fast, floored, mix_cone(0, color));
    real m = cone_root(fast, floored, mix_cone(1, color));
    real s = cone_root(fast, floored, mix_cone(2, color));
    return roots_to_xyb(l, m, s);
}
