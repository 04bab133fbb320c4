// Transfer curves, from signal to linear light. See parameters.h.
//
// The polynomials are minimax fits of the relative error.

FUNCTION real cubic(real x, float c0, float c1, float c2, float c3) {
    return fused(fused(fused(c3, x, c2), x, c1), x, c0);
}

FUNCTION real quartic(real x, float c0, float c1, float c2, float c3, float c4) {
    return fused(cubic(x, c1, c2, c3, c4), x, c0);
}

/// A guess at x^(-1/5) for x >= 0, such that x * guess^5 is between 0.704 and 0.953 or x is tiny.
FUNCTION real guess_inverse_fifth_root(real x) {
    return from_word(0x4C240000u - (to_word(x) >> 16) * 13107u);
}

/// x * guess^5, from x * guess. This order cannot overflow at x = 0.
FUNCTION real fifth_root_miss(real scaled, real guess) {
    EXACT real square = guess * guess;
    EXACT real miss = scaled * (square * square);
    return miss;
}

/// Within 5e-7, and finite at 0.
FUNCTION real inverse_fifth_root(real x) {
    real guess = guess_inverse_fifth_root(x);
    EXACT real scaled = x * guess;
    EXACT real root = guess * quartic(fifth_root_miss(scaled, guess), 1.53893971f, -1.25177538f,
                                      1.24600518f, -0.692783177f, 0.159622744f);
    return root;
}

FUNCTION real fifth_root(real x) {
    real inverse = inverse_fifth_root(x);
    EXACT real square = inverse * inverse;
    EXACT real root = x * (square * square);
    return root;
}

/// Within 3e-6. Cubing keeps the sign of `signal`, which mirrors the curve.
FUNCTION real gamma24(real signal, real magnitude) {
    real guess = guess_inverse_fifth_root(magnitude);
    EXACT real scaled = signal * guess;
    real correction = quartic(fifth_root_miss(abs(scaled), guess), 3.23691583f, -5.9183507f,
                              6.63994551f, -3.87457395f, 0.916118979f);
    EXACT real light = ((scaled * scaled) * scaled) * correction;
    return light;
}

FUNCTION real gamma22(real x) {
    EXACT real light = (x * x) * fifth_root(x);
    return light;
}

FUNCTION real gamma28(real x) {
    EXACT real light = (x * x) * (x * inverse_fifth_root(x));
    return light;
}

/// libjxl's approximation.
FUNCTION real srgb(real x) {
    real numerator = quartic(x, 2.200248328e-04f, 1.043637593e-02f, 1.624820318e-01f,
                             7.961564959e-01f, 8.210152774e-01f);
    real denominator = quartic(x, 2.631846970e-01f, 1.076976492e+00f, 4.987528350e-01f,
                               -5.512498495e-02f, 6.521209011e-03f);
    EXACT real toe = x * 0.0773993805f;
    return select(x > 0.04045f, divide(numerator, denominator), toe);
}

/// With 100 nits at 1, and within 1e-5 of that or of the value. It ends at 10,000 nits: the
/// formula has a pole past there, which extreme codes would reach.
FUNCTION real pq(real x) {
    real signal = min(x, 1.0f);
    EXACT real centered = signal - 0.625f;
    real dark = quartic(signal, 0.659565628f, 0.632590711f, 4.3477788f, -13.2949524f, 18.2409534f);
    real tail = quartic(centered, 2.21965885f, 1.79317462f, 1.53996849f, 1.45340955f, 1.04400754f);
    real bright = fused(fused(fused(tail, centered, 2.42535853f), centered, 2.60026956f), centered,
                        1.67704117f);
    real fit = select(signal < 0.25f, dark, bright);
    EXACT real root = signal * (fit * fit);
    EXACT real light = root * root;
    return light;
}

/// Scene light, 1 at the nominal peak. It ends at 1.5, far above super-white.
FUNCTION real hlg(real x) {
    real signal = min(x, 1.5f);
    real tail =
        quartic(signal, 0.347031772f, 0.11935515f, 0.0306460336f, 0.00307530165f, 0.00138018117f);
    real eighth_root = fused(tail, signal, 0.495515078f);
    EXACT real fourth_root = eighth_root * eighth_root;
    EXACT real square_root = fourth_root * fourth_root;
    EXACT real dark = (signal * signal) * 0.333333343f;
    return select(signal > 0.5f, fused(square_root, square_root, 0.0237224100f), dark);
}

FUNCTION real apply_curve(int curve, bool mirrored, real signal) {
    if (curve == curve_linear) {
        return signal;
    }
    real magnitude = mirrored ? abs(signal) : signal;
    if (curve == curve_gamma24) {
        return gamma24(signal, magnitude);
    }
    real light = curve == curve_srgb      ? srgb(magnitude)
                 : curve == curve_gamma22 ? gamma22(magnitude)
                 : curve == curve_gamma28 ? gamma28(magnitude)
                 : curve == curve_pq      ? pq(magnitude)
                                          : hlg(magnitude);
    return mirrored ? copy_sign(light, signal) : light;
}
