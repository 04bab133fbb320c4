/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "head_start.h"

#include "libavutil/common.h"

enum {
    /* So many probes in a row span more frames than their lags may differ by, which tells a head
     * start from a frozen picture. */
    WITNESSES = 4,
    LAG_TOLERANCE = 2, /* frames */
};

/* Outlines this close, about a fifth of an 8-bit code in a usual picture, are equally good. */
static const float NOISE = 2e-5F;

static float error_between(const S2Outline* a, const S2Outline* b) {
    return ff_s2_outline_error(a, b) + NOISE;
}

static S2Glimpse glimpse_of(const S2Picture* picture) {
    return (S2Glimpse){picture->sketch->outline, picture->number, picture->position};
}

static int all_agree(const S2Probe* probes, S2Side side) {
    for (int i = 0; i < WITNESSES; i++) {
        const S2Rival* rival = &probes[i].rivals[side];
        if (!rival->offset ||
            FFABS(rival->lag - probes[0].rivals[side].lag) > LAG_TOLERANCE * probes[i].duration) {
            return 0;
        }
    }
    return 1;
}

static void consider(S2HeadStart* search, S2Probe* probe, S2Side side, S2Rival rival,
                     float paired_error) {
    S2Rival* best = &probe->rivals[side];
    if (rival.error >= S2_BEYOND_DOUBT * paired_error ||
        (best->offset && rival.error >= best->error)) {
        return;
    }
    *best = rival;
    for (int first = 0; first + WITNESSES <= search->count && !search->found.offset; first++) {
        if (all_agree(search->probes + first, side)) {
            search->found = search->probes[first].rivals[side];
        }
    }
}

void ff_s2_head_start_add_pair(S2HeadStart* search, const S2Picture* distorted,
                               const S2Picture* nearest, const S2Picture* chosen, int reach_back) {
    const S2Outline* outline = &distorted->sketch->outline;
    const float error = error_between(outline, &chosen->sketch->outline);
    const int can_have_rival = NOISE < S2_BEYOND_DOUBT * error;
    for (int i = 0; i < search->count && can_have_rival; i++) {
        S2Probe* probe = &search->probes[i];
        if (probe->reference.number < nearest->number - reach_back) {
            const S2Rival rival = {
                .offset = probe->distorted.number - distorted->number,
                .distorted_frame = distorted->number,
                .reference_frame = probe->reference.number,
                .lag = probe->reference.position - distorted->position,
                .error = error_between(outline, &probe->reference.outline),
            };
            consider(search, probe, S2_LATER_IN_DISTORTED, rival, error);
        }
    }

    /* Ever further apart, so that some lie past a black or still opening. */
    if (search->count < S2_PROBES && distorted->index >= search->next_probe) {
        search->next_probe = distorted->index + distorted->index / 2 + 2;
        search->wants_references |= can_have_rival;
        search->probes[search->count++] = (S2Probe){
            .distorted = glimpse_of(distorted),
            .reference = glimpse_of(nearest),
            .error = error,
            .duration = FFMAX(distorted->duration, nearest->duration),
        };
    }
}

void ff_s2_head_start_add_reference(S2HeadStart* search, const S2Picture* reference) {
    for (int i = 0; i < search->count; i++) {
        S2Probe* probe = &search->probes[i];
        if (reference->number > probe->reference.number + S2_REACH) {
            const S2Rival rival = {
                .offset = reference->number - probe->reference.number,
                .distorted_frame = probe->distorted.number,
                .reference_frame = reference->number,
                .lag = reference->position - probe->distorted.position,
                .error = error_between(&probe->distorted.outline, &reference->sketch->outline),
            };
            consider(search, probe, S2_LATER_IN_REFERENCE, rival, probe->error);
        }
    }
}
