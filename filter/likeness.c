/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "likeness.h"

#include <math.h>

enum {
    SAMPLES = S2VK_THUMBNAIL_WIDTH * S2VK_THUMBNAIL_HEIGHT,
    LANES = 16, /* separate sums, which the compiler may keep in vectors */
};

/* Shares of the error of the frame nearest in time. A starved encoder lags behind slow motion, so
 * even in a rightly timed encode an earlier frame can have three quarters of it, frame after frame.
 */
static const float CLEAR = 0.5F;
static const float WORTH_LEAVING_A_HABIT = 0.9F;

/* Luma, in units of white; 219 is the span of 8-bit video. */
static const float NO_DIFFERENCE = 1e-5F;
static const float CODING_NOISE = 0.2F / 219;
/* With less contrast, as at the foot of a fade, a shape is mostly rounding. */
static const float LEAST_CONTRAST = 4.0F / 219;

static float total_of(const float lanes[LANES]) {
    float total = 0;
    for (int lane = 0; lane < LANES; lane++) {
        total += lanes[lane];
    }
    return total;
}

static S2Outline block_means_above(const S2vkThumbnail* thumbnail, float level) {
    S2Outline outline = {0};
    for (int top = 0; top < S2VK_THUMBNAIL_HEIGHT; top += S2_OUTLINE_BLOCK) {
        float columns[S2VK_THUMBNAIL_WIDTH] = {0};
        for (int y = top; y < top + S2_OUTLINE_BLOCK; y++) {
            for (int x = 0; x < S2VK_THUMBNAIL_WIDTH; x++) {
                columns[x] += thumbnail->luma[y][x] - level;
            }
        }
        float* cells = outline.cells + top / S2_OUTLINE_BLOCK * S2_OUTLINE_COLUMNS;
        for (int cell = 0; cell < S2_OUTLINE_COLUMNS; cell++) {
            for (int x = 0; x < S2_OUTLINE_BLOCK; x++) {
                cells[cell] += columns[cell * S2_OUTLINE_BLOCK + x];
            }
            cells[cell] /= S2_OUTLINE_BLOCK * S2_OUTLINE_BLOCK;
        }
    }
    return outline;
}

void ff_s2_normalize_sketch(S2Sketch* sketch) {
    float* samples = (float*)sketch->shape.luma;
    /* Measured from the first sample, a flat picture has exactly no deviation. */
    const float first = samples[0];
    const S2Outline blocks = block_means_above(&sketch->shape, first);
    float rise = 0;
    for (int i = 0; i < S2_OUTLINE_CELLS; i++) {
        rise += blocks.cells[i];
    }
    rise /= S2_OUTLINE_CELLS;
    const float mean = first + rise;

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
    for (int i = 0; i < S2_OUTLINE_CELLS; i++) {
        sketch->outline.cells[i] = (blocks.cells[i] - rise) * gain;
    }
}

/* `count` is a multiple of LANES. */
static float squared_distance(const float* a, const float* b, int count) {
    float sums[LANES] = {0};
    for (int i = 0; i < count; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            const float difference = a[i + lane] - b[i + lane];
            sums[lane] += difference * difference;
        }
    }
    return total_of(sums);
}

float ff_s2_outline_error(const S2Outline* a, const S2Outline* b) {
    return squared_distance(a->cells, b->cells, S2_OUTLINE_CELLS) / S2_OUTLINE_CELLS;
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

/* Mean squared differences of luma. */
typedef struct Errors {
    float shape;
    float total; /* with brightness and contrast */
} Errors;

/* Gives up, with infinite errors, once the shape's has passed `limit`; most candidates do so early.
 */
static Errors errors_of(const S2Sketch* distorted, const S2Sketch* candidate, float limit) {
    enum { PIECE = SAMPLES / 12 };
    const float scale = square(distorted->deviation) / SAMPLES;
    float shape = 0;
    for (int i = 0; i < SAMPLES; i += PIECE) {
        shape += scale * squared_distance((const float*)distorted->shape.luma + i,
                                          (const float*)candidate->shape.luma + i, PIECE);
        if (shape > limit) {
            return (Errors){INFINITY, INFINITY};
        }
    }
    return (Errors){shape, shape + square(distorted->mean - candidate->mean) +
                               square(distorted->deviation - candidate->deviation)};
}

/* Fills in `results`, which like `shifted` is indexed by shift. Only the habitual shift's ratio is
 * exact where it is not clear evidence. */
static void compare(const S2Sketch* distorted, const S2Sketch* const* shifted, int expected,
                    int habitual, Comparison* results) {
    const Errors base = errors_of(distorted, shifted[expected], INFINITY);
    const float noisy_base = base.shape + square(CODING_NOISE);
    const int has_contrast =
        fminf(distorted->deviation, shifted[expected]->deviation) >= LEAST_CONTRAST;
    for (int shift = -S2_REACH_BACK; shift <= S2_REACH; shift++) {
        results[shift] = (Comparison){.ratio = 1};
        if (!shifted[shift]) {
            continue;
        }
        const float limit = shift == habitual ? INFINITY : CLEAR * noisy_base;
        const Errors errors =
            shift == expected ? base : errors_of(distorted, shifted[shift], limit);
        results[shift].identical = errors.total < square(NO_DIFFERENCE);
        /* In a fade, a brighter frame can have the better shape only for being less rounded. */
        if (has_contrast && (errors.total < base.total || errors.shape > base.shape)) {
            results[shift].ratio = (errors.shape + square(CODING_NOISE)) / noisy_base;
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

/* Evidence that holds whatever the habit was. */
static int evident_shift(const S2Sketch* distorted, const Comparison* results) {
    /* Any poor encode of a fade has a black frame that is identical to the wrong one. */
    const int is_flat = !(distorted->deviation > NO_DIFFERENCE);
    int best = NO_SHIFT;
    float limit = CLEAR;
    for (int n = 0; n < S2_CANDIDATES && !is_flat; n++) {
        const int shift = nth_shift(n);
        if (results[shift].identical) {
            return shift;
        }
        if (results[shift].ratio < limit) {
            best = shift;
            limit = results[shift].ratio;
        }
    }
    return best;
}

int ff_s2_choose_shift(const S2Sketch* distorted, int64_t frame,
                       const S2Sketch* const candidates[S2_CANDIDATES], S2Habit* habit) {
    const S2Sketch* const* shifted = candidates + S2_REACH_BACK;
    const int habitual = ff_s2_habitual_shift(habit, frame);
    const int expected = shifted[0] ? 0 : habitual;
    Comparison comparisons[S2_CANDIDATES];
    Comparison* results = comparisons + S2_REACH_BACK;
    compare(distorted, shifted, expected, habitual, results);

    const int evident = evident_shift(distorted, results);
    if (results[expected].identical && results[habitual].identical) {
        return habitual;
    }
    if (evident != NO_SHIFT) {
        *habit = (S2Habit){evident, frame};
        return evident;
    }
    if (results[habitual].ratio * CLEAR > 1) {
        habit->shift = 0;
    }
    const int keeps_habit = shifted[habitual] && !results[expected].identical &&
                            results[habitual].ratio * WORTH_LEAVING_A_HABIT <= 1;
    return keeps_habit ? habitual : expected;
}
