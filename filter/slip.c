/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "slip.h"

#include <math.h>

#include "libavutil/common.h"
#include "libavutil/mem.h"

enum {
    KEPT_PROBES = 32,
    WITNESSES = 4,     /* probes in a row */
    LAG_TOLERANCE = 2, /* frames */
};

/* Outlines this close, about a fifth of an 8-bit code in a usual picture, are equally good. */
static const float NOISE = 2e-5F;

typedef enum Side { DISTORTED, REFERENCE, SIDES } Side;

/* One picture of a probe, with its best match so far in the other input. */
typedef struct Glimpse {
    S2Outline outline;
    int64_t number;
    int64_t position;
    S2Rival rival;
} Glimpse;

typedef struct Probe {
    Glimpse sides[SIDES]; /* the reference frame is the nearest in time */
    float error;          /* against the reference frame that was chosen */
    int64_t duration;     /* of the longer frame */
} Probe;

typedef struct Series {
    Probe ring[KEPT_PROBES];
    int64_t count;
    int64_t next_pair; /* the next to become a probe */
} Series;

/* Probes ever further apart last all the run, and find the start of an excerpt. Close ones last
 * some 250 frames, and find a gap. */
enum { THINNING, CLOSE, SERIES };

struct S2Slip {
    Series series[SERIES];
    int64_t pairs;
    int is_searching;
    S2Rival found;
};

S2Slip* ff_s2_slip_alloc(void) {
    return av_mallocz(sizeof(S2Slip));
}

int ff_s2_slip_is_searching(const S2Slip* slip) {
    return slip && slip->is_searching;
}

const S2Rival* ff_s2_slip_found(const S2Slip* slip) {
    return slip && slip->found.offset ? &slip->found : NULL;
}

static float error_between(const S2Outline* a, const S2Outline* b) {
    return ff_s2_outline_error(a, b) + NOISE;
}

static int can_be_beaten(float error) {
    return NOISE < S2_BEYOND_DOUBT * error;
}

static int witnesses_agree(const Series* series, int64_t start, Side side) {
    const Glimpse* first = &series->ring[start % KEPT_PROBES].sides[side];
    const Glimpse* last = first;
    for (int64_t n = start; n < start + WITNESSES; n++) {
        const Probe* probe = &series->ring[n % KEPT_PROBES];
        last = &probe->sides[side];
        if (!last->rival.offset ||
            FFABS(last->rival.lag - first->rival.lag) > LAG_TOLERANCE * probe->duration) {
            return 0;
        }
    }
    /* No one picture can be this near to both, so neither input is merely frozen. */
    return error_between(&first->outline, &last->outline) >
           2 * (first->rival.error + last->rival.error);
}

static S2Rival rival_of(const Probe* probe, Side side, const S2Picture* later) {
    const Glimpse* own = &probe->sides[side];
    if (side == DISTORTED) {
        return (S2Rival){.offset = later->number - probe->sides[REFERENCE].number,
                         .distorted_frame = own->number,
                         .reference_frame = later->number,
                         .lag = later->position - own->position};
    }
    return (S2Rival){.offset = probe->sides[DISTORTED].number - later->number,
                     .distorted_frame = later->number,
                     .reference_frame = own->number,
                     .lag = own->position - later->position};
}

/* Compares a frame of the other input with one side of the probes whose reference frames come
 * before `earliest`. `paired_error` is that of the frame's own pair. */
static void search(S2Slip* slip, Side side, const S2Picture* later, int64_t earliest,
                   float paired_error) {
    for (Series* series = slip->series; series < slip->series + SERIES; series++) {
        const int64_t oldest = FFMAX(series->count - KEPT_PROBES, 0);
        int improved = 0;
        for (int64_t n = oldest; n < series->count; n++) {
            Probe* probe = &series->ring[n % KEPT_PROBES];
            Glimpse* own = &probe->sides[side];
            const float to_beat = FFMIN(probe->error, paired_error);
            if (probe->sides[REFERENCE].number >= earliest || !can_be_beaten(to_beat)) {
                continue;
            }
            const float error = error_between(&own->outline, &later->sketch->outline);
            if (error < S2_BEYOND_DOUBT * to_beat &&
                (!own->rival.offset || error < own->rival.error)) {
                own->rival = rival_of(probe, side, later);
                own->rival.error = error;
                improved = 1;
            }
        }
        for (int64_t n = oldest; improved && n + WITNESSES <= series->count; n++) {
            if (!slip->found.offset && witnesses_agree(series, n, side)) {
                slip->found = series->ring[n % KEPT_PROBES].sides[side].rival;
            }
        }
    }
}

static Glimpse glimpse_of(const S2Picture* picture) {
    return (Glimpse){.outline = picture->sketch->outline,
                     .number = picture->number,
                     .position = picture->position};
}

void ff_s2_slip_add_pair(S2Slip* slip, const S2Picture* distorted, const S2Picture* nearest,
                         const S2Picture* chosen, int64_t earliest) {
    const float error = error_between(&distorted->sketch->outline, &chosen->sketch->outline);
    search(slip, REFERENCE, distorted, earliest, error);

    for (int kind = 0; kind < SERIES; kind++) {
        Series* series = &slip->series[kind];
        if (slip->pairs < series->next_pair) {
            continue;
        }
        /* Even steps could fall in with those of an input that repeats its pictures. */
        series->next_pair += kind == THINNING ? slip->pairs / 2 + 2 : 5 + series->count % 4 * 2;
        series->ring[series->count++ % KEPT_PROBES] = (Probe){
            .sides = {glimpse_of(distorted), glimpse_of(nearest)},
            .error = error,
            .duration = FFMAX(distorted->duration, nearest->duration),
        };
        slip->is_searching |= can_be_beaten(error);
    }
    slip->pairs++;
}

void ff_s2_slip_add_unpaired(S2Slip* slip, const S2Picture* distorted, int64_t earliest) {
    search(slip, REFERENCE, distorted, earliest, INFINITY);
}

void ff_s2_slip_add_reference(S2Slip* slip, const S2Picture* reference) {
    search(slip, DISTORTED, reference, reference->number - S2_REACH, INFINITY);
}
