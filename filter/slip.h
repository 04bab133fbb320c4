/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_HEAD_START_H
#define AVFILTER_SSIMULACRA2_VK_HEAD_START_H

/* Notices when one input starts further into the other than sync=auto reaches, as an excerpt does.
 * It remembers a few early pairs, and looks out for their pictures in the rest of each input. */

#include "picture.h"

enum { S2_PROBES = 16 };

typedef struct S2Glimpse {
    S2Outline outline;
    int64_t number;
    int64_t position;
} S2Glimpse;

/* Two frames, out of each other's reach, that are clearly more alike than the pair that was made.
 */
typedef struct S2Rival {
    int64_t offset; /* what that option would have to add; 0 where there is no rival */
    int64_t distorted_frame;
    int64_t reference_frame;
    int64_t lag; /* the reference frame's position less the other's */
    float error;
} S2Rival;

typedef enum S2Side { S2_LATER_IN_REFERENCE, S2_LATER_IN_DISTORTED, S2_SIDES } S2Side;

typedef struct S2Probe {
    S2Glimpse distorted;
    S2Glimpse reference; /* the nearest in time */
    float error;         /* against the reference frame that was chosen */
    int64_t duration;    /* of the longer frame */
    S2Rival rivals[S2_SIDES];
} S2Probe;

/* Starts zeroed. */
typedef struct S2HeadStart {
    S2Probe probes[S2_PROBES];
    int count;
    int64_t next_probe;   /* the index of the distorted frame to remember next */
    int wants_references; /* some probe is paired poorly enough to have a rival */
    S2Rival found;        /* once enough probes agree */
} S2HeadStart;

/* The pictures must have their sketches. */
void ff_s2_head_start_add_pair(S2HeadStart* search, const S2Picture* distorted,
                               const S2Picture* nearest, const S2Picture* chosen, int reach_back);
void ff_s2_head_start_add_reference(S2HeadStart* search, const S2Picture* reference);

#endif /* AVFILTER_SSIMULACRA2_VK_HEAD_START_H */
