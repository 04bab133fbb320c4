/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "drift.h"

#include <math.h>

#include "libavutil/common.h"
#include "libavutil/mem.h"

enum {
    /* A still lead-in hides a drift while it grows, so the two may be far apart when it shows. */
    HISTORY = 2048,

    STRIKES = 8,
};

typedef struct Pair {
    S2Outline outline;
    int64_t nearest;
    float error;
} Pair;

/* Frames from `begin` up to `end` have been added; the last HISTORY of them are kept. */
typedef struct Span {
    int64_t begin;
    int64_t end;
} Span;

struct S2Drift {
    S2Outline references[HISTORY];
    Pair pairs[HISTORY];
    Span reference_span;
    Span pair_span;
    int64_t next_index; /* the first pair not yet compared with the reference frame of its index */
    int strikes;
};

S2Drift* ff_s2_drift_alloc(void) {
    return av_mallocz(sizeof(S2Drift));
}

static void extend(Span* span, int64_t index) {
    span->begin = index == span->end ? FFMAX(span->begin, index + 1 - HISTORY) : index;
    span->end = index + 1;
}

static float error_against(const S2Drift* drift, const Pair* pair, int64_t reference) {
    if (reference < drift->reference_span.begin || reference >= drift->reference_span.end) {
        return INFINITY;
    }
    return ff_s2_outline_error(&pair->outline, &drift->references[reference % HISTORY]);
}

/* A frame where the rival is only a little better neither counts nor clears the count. */
static int strike(int* strikes, const Pair* pair, float rival_error) {
    if (rival_error < S2_BEYOND_DOUBT * pair->error) {
        ++*strikes;
    } else if (rival_error > pair->error) {
        *strikes = 0;
    }
    return *strikes >= STRIKES;
}

void ff_s2_drift_add_reference(S2Drift* drift, int64_t index, const S2Sketch* sketch) {
    drift->references[index % HISTORY] = sketch->outline;
    extend(&drift->reference_span, index);
}

int ff_s2_drift_add_pair(S2Drift* drift, int64_t index, const S2Sketch* sketch, int64_t nearest,
                         int64_t chosen) {
    Pair* pair = &drift->pairs[index % HISTORY];
    pair->outline = sketch->outline;
    pair->nearest = nearest;
    pair->error = error_against(drift, pair, chosen);
    extend(&drift->pair_span, index);

    int drifted = 0;
    const int64_t end = FFMIN(drift->pair_span.end, drift->reference_span.end);
    for (int64_t i = FFMAX(drift->next_index, drift->pair_span.begin); i < end; i++) {
        const Pair* past = &drift->pairs[i % HISTORY];
        if (FFABS(i - past->nearest) > S2_REACH) {
            drifted |= strike(&drift->strikes, past, error_against(drift, past, i));
        }
    }
    drift->next_index = end;
    return drifted;
}
