/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_LOOK_AHEAD_H
#define AVFILTER_SSIMULACRA2_VK_LOOK_AHEAD_H

/* The sketch of a Vulkan frame takes a while to arrive, and a decoder stands still while the filter
 * waits. So sketches are asked for early, and the inputs are read on meanwhile. */

#include "pairing.h"

/* Asks for the sketches that the track will soon need. Returns 1 where its next step would not
 * wait for one, or 0, or an error. */
int ff_s2_look_ahead(AVFilterContext* ctx, const S2Pairing* pairing, S2Scorer* scorer,
                     const S2Track* track);

/* The input to read in place of waiting, or -1 where enough frames are held. */
int ff_s2_input_to_read_ahead(const AVFilterContext* ctx, const S2Pairing* pairing,
                              const S2Scorer* scorer, const S2Track* track);

#endif /* AVFILTER_SSIMULACRA2_VK_LOOK_AHEAD_H */
