/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_HEAT_MAP_H
#define AVFILTER_SSIMULACRA2_VK_HEAT_MAP_H

/* The frames of the second output. */

#include "libavfilter/avfilter.h"

#include "library.h"

void ff_s2_heat_map_configure(AVFilterLink* output);

/* NULL when out of memory. */
AVFrame* ff_s2_heat_map_alloc(AVFilterContext* ctx, const S2vkFormat* reference);

/* Takes the map and sends it with the times of `scored`, the first input's frame. */
int ff_s2_heat_map_send(AVFilterContext* ctx, AVFrame* map, const AVFrame* scored);

#endif /* AVFILTER_SSIMULACRA2_VK_HEAT_MAP_H */
