/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_PAIRING_H
#define AVFILTER_SSIMULACRA2_VK_PAIRING_H

/* Turns the inputs' frames into a sequence of groups to score, and counts what is left over.
 * Each distorted input is matched with the reference by itself. */

#include "matcher.h"

typedef struct S2Track {
    AVFifo* queue;
    S2Clock clock;
    S2Matcher matcher;
    int ended;   /* no more frames will come */
    int stopped; /* no more are wanted: the window or, with shortest, the reference has ended */

    int decided;      /* for the first picture in the queue */
    S2Picture* match; /* its reference frame, or NULL where it passes without a score */
    int64_t furthest; /* the highest reference frame met so far, which orders the groups */

    S2vkPairingCounts counts;
} S2Track;

typedef struct S2Pairing {
    S2Track tracks[S2VK_MAX_DISTORTED];
    S2References references;
    int enabled; /* the timeline's state at the first input's last frame */
} S2Pairing;

typedef enum S2Urgency {
    S2_AT_LEISURE, /* an input may be asked for before it is needed */
    S2_DRAINING,   /* none can be read for now */
    S2_HURRY,      /* nor can the first input's frames wait: they take the partners that are here */
} S2Urgency;

typedef enum S2Progress { S2_GROUP_READY, S2_NEEDS_INPUT, S2_ALL_PAIRED } S2Progress;

int ff_s2_pairing_init(const AVFilterContext* ctx, S2Pairing* pairing);
void ff_s2_pairing_uninit(S2Pairing* pairing);

/* Takes the picture, on failure too. */
int ff_s2_pairing_add(AVFilterContext* ctx, S2Pairing* pairing, S2Picture* picture);
void ff_s2_pairing_end_input(const AVFilterContext* ctx, S2Pairing* pairing, int input);

S2Clock* ff_s2_pairing_clock(const AVFilterContext* ctx, S2Pairing* pairing, int input);

/* The earliest picture of each input, or NULL where it has ended without one. Returns an input that
 * has yet to show either, or -1. */
int ff_s2_pairing_first_pictures(const AVFilterContext* ctx, const S2Pairing* pairing,
                                 S2Group* borrowed);

/* Whether the window has an end, and the reference has come that far. */
int ff_s2_pairing_covers_window(const AVFilterContext* ctx, const S2Pairing* pairing);

/* Returns an S2Progress, with *group or *needed_input filled in, or an error. */
int ff_s2_pairing_next(AVFilterContext* ctx, S2Pairing* pairing, S2Scorer* scorer,
                       S2Urgency urgency, S2Group* group, int* needed_input);

#endif /* AVFILTER_SSIMULACRA2_VK_PAIRING_H */
