/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_SLIP_H
#define AVFILTER_SSIMULACRA2_VK_SLIP_H

/* Notices when the inputs are out of step by more than sync=auto reaches: one is an excerpt of the
 * other, or lacks a stretch that its timestamps do not show. It remembers some pairs as probes, and
 * looks out for their pictures further on in the other input. */

#include "picture.h"

typedef struct S2Slip S2Slip;

/* Two frames, out of each other's reach, that are clearly more alike than the pairs that they are
 * in. */
typedef struct S2Rival {
    int64_t offset; /* what that option would have to add; 0 where there is no rival */
    int64_t distorted_frame;
    int64_t reference_frame;
    int64_t lag; /* the reference frame's position less the other's */
    float error;
} S2Rival;

/* Free it with av_free; NULL when out of memory. */
S2Slip* ff_s2_slip_alloc(void);

/* Each input's frames come in order, with their sketches. `earliest` is the number of the first
 * reference frame within reach. */
void ff_s2_slip_add_pair(S2Slip* slip, const S2Picture* distorted, const S2Picture* nearest,
                         const S2Picture* chosen, int64_t earliest);
void ff_s2_slip_add_unpaired(S2Slip* slip, const S2Picture* distorted, int64_t earliest);
void ff_s2_slip_add_reference(S2Slip* slip, const S2Picture* reference);

/* Until some probe is paired poorly enough to have a rival, only pairs need adding. Takes NULL. */
int ff_s2_slip_is_searching(const S2Slip* slip);

/* NULL until enough probes agree. Takes NULL. */
const S2Rival* ff_s2_slip_found(const S2Slip* slip);

#endif /* AVFILTER_SSIMULACRA2_VK_SLIP_H */
