/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_MATCHER_H
#define AVFILTER_SSIMULACRA2_VK_MATCHER_H

/* Finds the reference frame for each frame of one distorted input. */

#include "clock.h"
#include "drift.h"
#include "queue.h"
#include "scorer.h"
#include "slip.h"

/* The reference frames that may still be needed, numbered without gaps. */
typedef struct S2References {
    AVFifo* queue;
    S2Clock clock;
    int ended;
} S2References;

typedef struct S2Matcher {
    int64_t nearest; /* the reference frame nearest in time to the last frame; it never goes back */
    int reach_back;  /* how many frames before that may be taken */
    S2Habit habit;
    S2Drift* drift;    /* where the frame rates may differ */
    int64_t drift_end; /* the next reference frame to show it */
    S2Slip* slip;
} S2Matcher;

typedef enum S2Verdict {
    S2_NEEDS_REFERENCE,
    S2_ADVANCED, /* by one reference frame: ask again */
    S2_PAIRED,
    S2_MOVED,
    S2_BEFORE_REFERENCE,
    S2_AFTER_REFERENCE,
    S2_DRIFTED,
} S2Verdict;

int ff_s2_looks_at_pictures(const AVFilterContext* ctx);

/* Once both the input and the reference have a frame that is not skipped. */
void ff_s2_matcher_prepare(const AVFilterContext* ctx, S2Matcher* matcher, int input,
                           const S2Clock* clock, const S2References* references);

/* Takes one step for the input's next picture, and returns an S2Verdict or an error. *match is
 * borrowed from the queue. With `no_more`, the queue's end counts as the reference's. */
int ff_s2_match(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                const S2References* references, int no_more, S2Picture* picture, S2Picture** match);

/* Takes a last look at a reference frame that no input can meet any more. */
int ff_s2_matcher_retire(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                         S2Picture* reference);

void ff_s2_matcher_uninit(S2Matcher* matcher);

#endif /* AVFILTER_SSIMULACRA2_VK_MATCHER_H */
