/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "likeness.h"

#include <math.h>

enum {
    SAMPLES = S2VK_THUMBNAIL_WIDTH * S2VK_THUMBNAIL_HEIGHT,
    LANES = 16, /* separate sums, which the compiler may keep in vectors */
};

/* Errors are relative to that of the frame nearest in time. On rightly timed encodes down to CRF
 * 51, no neighbour came under 0.7 on one frame or 0.9 over a run. */
static const float CLEAR_ON_ONE_FRAME = 0.5F;
static const float CLEAR_OVER_A_RUN = 0.88F;
static const float WORTH_LEAVING_A_HABIT = 0.9F;
enum { SHORTEST_RUN = 3 };

/* Luma, in units of white; 219 is the span of 8-bit video. */
static const float NO_DIFFERENCE = 1e-5F;
static const float CODING_NOISE = 0.2F / 219;
/* With less contrast, as at the foot of a fade, a shape is mostly rounding. */
static const float LEAST_CONTRAST = 6.0F / 219;

static float total_of(const float lanes[LANES]) {
    float total = 0;
    for (int lane = 0; lane < LANES; lane++) {
        total += lanes[lane];
    }
    return total;
}

void ff_s2_normalize_sketch(S2Sketch* sketch) {
    float* samples = (float*)sketch->shape.luma;
    /* Measured from the first sample, a flat picture has exactly no deviation. */
    const float first = samples[0];
    float sums[LANES] = {0};
    for (int i = 0; i < SAMPLES; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            sums[lane] += samples[i + lane] - first;
        }
    }
    const float mean = first + total_of(sums) / SAMPLES;

    float squares[LANES] = {0};
    for (int i = 0; i < SAMPLES; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            squares[lane] += (samples[i + lane] - mean) * (samples[i + lane] - mean);
        }
    }
    sketch->mean = mean;
    sketch->deviation = sqrtf(total_of(squares) / SAMPLES);

    const float gain = sketch->deviation > NO_DIFFERENCE ? 1 / sketch->deviation : 0;
    for (int i = 0; i < SAMPLES; i++) {
        samples[i] = (samples[i] - mean) * gain;
    }
}

float ff_s2_squared_distance(const float* a, const float* b, int count) {
    float sums[LANES] = {0};
    for (int i = 0; i < count; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            const float difference = a[i + lane] - b[i + lane];
            sums[lane] += difference * difference;
        }
    }
    return total_of(sums);
}

int ff_s2_habitual_shift(const S2Habit* habit, int64_t frame) {
    return frame - habit->frame <= S2_MEMORY ? habit->shift : 0;
}

typedef struct Comparison {
    float ratio; /* 1 where the pictures cannot tell */
    int identical;
} Comparison;

static float square(float value) {
    return value * value;
}

/* Fills in `results`, which like `shifted` is indexed by shift. */
static void compare(const S2Sketch* distorted, const S2Sketch* const* shifted, int expected,
                    Comparison* results) {
    float errors[S2_CANDIDATES] = {0};
    for (int shift = -S2_REACH_BACK; shift <= S2_REACH; shift++) {
        const S2Sketch* candidate = shifted[shift];
        results[shift] = (Comparison){.ratio = 1};
        if (!candidate) {
            continue;
        }
        const float shape_error =
            ff_s2_squared_distance((const float*)distorted->shape.luma,
                                   (const float*)candidate->shape.luma, SAMPLES) *
            square(distorted->deviation) / SAMPLES;
        errors[S2_REACH_BACK + shift] = shape_error + square(CODING_NOISE);
        results[shift].identical = shape_error + square(distorted->mean - candidate->mean) +
                                       square(distorted->deviation - candidate->deviation) <
                                   square(NO_DIFFERENCE);
    }
    if (!(fminf(distorted->deviation, shifted[expected]->deviation) >= LEAST_CONTRAST)) {
        return;
    }
    for (int shift = -S2_REACH_BACK; shift <= S2_REACH; shift++) {
        if (shifted[shift]) {
            results[shift].ratio = errors[S2_REACH_BACK + shift] / errors[S2_REACH_BACK + expected];
        }
    }
}

/* 0, -1, 1, -2, ...: of equally good shifts, the smallest comes first. */
static int nth_shift(int n) {
    if (n > 2 * S2_REACH) {
        return S2_REACH - n;
    }
    return n % 2 ? -(n + 1) / 2 : n / 2;
}

enum { NO_SHIFT = S2_REACH + 1 };

static int identical_shift(const Comparison* results) {
    for (int n = 0; n < S2_CANDIDATES; n++) {
        if (results[nth_shift(n)].identical) {
            return nth_shift(n);
        }
    }
    return NO_SHIFT;
}

/* The shift with the lowest ratio under `limit`. */
static int best_shift(const float ratios[S2_CANDIDATES], float limit) {
    int best = NO_SHIFT;
    for (int n = 0; n < S2_CANDIDATES; n++) {
        if (ratios[S2_REACH_BACK + nth_shift(n)] < limit) {
            best = nth_shift(n);
            limit = ratios[S2_REACH_BACK + best];
        }
    }
    return best;
}

/* Slow motion under coding noise never shows clearly on one frame, but always leans the same way.
 */
static int shift_of_run(const S2Habit* habit) {
    if (habit->run_length < SHORTEST_RUN) {
        return NO_SHIFT;
    }
    float means[S2_CANDIDATES] = {0};
    for (int row = 0; row < S2_RUN; row++) {
        for (int i = 0; i < S2_CANDIDATES; i++) {
            means[i] += habit->ratios[row][i] / habit->run_length;
        }
    }
    return best_shift(means, CLEAR_OVER_A_RUN);
}

/* Evidence that holds whatever the habit was. */
static int evident_shift(const S2Sketch* distorted, const Comparison* results, int64_t frame,
                         S2Habit* habit) {
    float* ratios = habit->ratios[frame % S2_RUN];
    for (int shift = -S2_REACH_BACK; shift <= S2_REACH; shift++) {
        ratios[S2_REACH_BACK + shift] = results[shift].ratio;
    }
    habit->run_length += habit->run_length < S2_RUN;

    /* Any poor encode of a fade has a black frame that is identical to the wrong one. */
    int shift = distorted->deviation > NO_DIFFERENCE ? identical_shift(results) : NO_SHIFT;
    if (shift == NO_SHIFT) {
        shift = best_shift(ratios, CLEAR_ON_ONE_FRAME);
    }
    if (shift == NO_SHIFT) {
        shift = shift_of_run(habit);
        return shift != NO_SHIFT && results[shift].ratio < 1 ? shift : NO_SHIFT;
    }
    return shift;
}

int ff_s2_choose_shift(const S2Sketch* distorted, int64_t frame,
                       const S2Sketch* const candidates[S2_CANDIDATES], S2Habit* habit) {
    const S2Sketch* const* shifted = candidates + S2_REACH_BACK;
    const int habitual = ff_s2_habitual_shift(habit, frame);
    const int expected = shifted[0] ? 0 : habitual;
    Comparison comparisons[S2_CANDIDATES];
    Comparison* results = comparisons + S2_REACH_BACK;
    compare(distorted, shifted, expected, results);

    const int evident = evident_shift(distorted, results, frame, habit);
    if (results[expected].identical && results[habitual].identical) {
        return habitual;
    }
    if (evident != NO_SHIFT) {
        habit->shift = evident;
        habit->frame = frame;
        return evident;
    }
    if (results[habitual].ratio * CLEAR_ON_ONE_FRAME > 1) {
        habit->shift = 0;
    }
    const int keeps_habit = shifted[habitual] && !results[expected].identical &&
                            results[habitual].ratio * WORTH_LEAVING_A_HABIT <= 1;
    return keeps_habit ? habitual : expected;
}
