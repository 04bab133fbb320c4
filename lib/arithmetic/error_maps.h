// The error maps. `a` is the reference and `b` the distorted plane; a mean is a blur.
// See parameters.h.

const float structure_bias = 0.0009f;

/// The reference mode's structure error, from the blurs of a, b, a * a, b * b and a * b.
FUNCTION real structure_error(real mean_a, real mean_b, real mean_aa, real mean_bb, real mean_ab) {
    EXACT real shift = mean_a - mean_b;
    EXACT real luma = 1.0f - shift * shift;
    EXACT real covariance = mean_ab - mean_a * mean_b;
    EXACT real numerator = luma * ((covariance + covariance) + structure_bias);
    EXACT real denominator =
        ((mean_aa - mean_a * mean_a) + (mean_bb - mean_b * mean_b)) + structure_bias;
    EXACT real error = 1.0f - divide(numerator, denominator);
    return max(error, 0.0f);
}

/// With squared_difference, what the fast mode blurs besides a and b.
FUNCTION real sum_of_squares(real a, real b) {
    EXACT real square = a * a;
    return fused(b, b, square);
}

FUNCTION real squared_difference(real a, real b) {
    EXACT real difference = a - b;
    EXACT real square = difference * difference;
    return square;
}

/// The same formula, arranged so that a small error is not the difference of two large numbers.
FUNCTION real fast_structure_error(real mean_a, real mean_b, real mean_sum_of_squares,
                                   real mean_squared_difference) {
    real shift = squared_difference(mean_a, mean_b);
    EXACT real variances = (mean_sum_of_squares - sum_of_squares(mean_a, mean_b)) + structure_bias;
    EXACT real difference_variance = mean_squared_difference - shift;
    EXACT real luma = 1.0f - shift;
    return max(fused(luma, rough_divide(difference_variance, variances), shift), 0.0f);
}

/// Above zero it is the artifact error; below, the detail loss negated.
FUNCTION real edge_ratio(real a, real b, real mean_a, real mean_b) {
    EXACT real edge_a = abs(a - mean_a);
    EXACT real gain = abs(b - mean_b) - edge_a;
    EXACT real base = 1.0f + edge_a;
    return rough_divide(gain, base);
}

/// Partial sums of one map. Keep them short, and add them up in float64 or pairwise.
struct MapSum {
    real first;
    real fourth;
};

FUNCTION void accumulate(INOUT(MapSum) sum, real error) {
    EXACT real first = sum.first + error;
    EXACT real square = error * error;
    sum.first = first;
    sum.fourth = fused(square, square, sum.fourth);
}

FUNCTION void accumulate_edges(INOUT(MapSum) artifact, INOUT(MapSum) detail_loss, real ratio) {
    real gained = max(ratio, 0.0f);
    EXACT real lost = gained - ratio;
    accumulate(artifact, gained);
    accumulate(detail_loss, lost);
}
