/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_DRIFT_H
#define AVFILTER_SSIMULACRA2_VK_DRIFT_H

/* Notices when a distorted input's frames match the reference frames of the same number, and time
 * has carried those out of sync=auto's reach, as when a raw stream is read at the wrong rate. */

#include "likeness.h"

typedef struct S2Drift S2Drift;

/* Free it with av_free; NULL when out of memory. */
S2Drift* ff_s2_drift_alloc(void);

/* Frames come in order, and are given by their index: their number less the offset. */
void ff_s2_drift_add_reference(S2Drift* drift, int64_t index, const S2Sketch* sketch);

/* Returns whether the pairs have drifted apart. The chosen frame must have been added. */
int ff_s2_drift_add_pair(S2Drift* drift, int64_t index, const S2Sketch* sketch, int64_t nearest,
                         int64_t chosen);

#endif /* AVFILTER_SSIMULACRA2_VK_DRIFT_H */
