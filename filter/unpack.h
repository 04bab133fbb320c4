/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_UNPACK_H
#define AVFILTER_SSIMULACRA2_VK_UNPACK_H

#include "libavfilter/avfilter.h"

#include "library.h"

/* Copies a frame that the library cannot read in place (big-endian, under 8 or over 16 bits, half
 * floats) into a plane for each component, as `format` from ff_s2_describe_layout has them. Only
 * the result's data and linesize mean anything. Returns NULL when out of memory. */
AVFrame* ff_s2_unpack(AVFilterContext* ctx, const AVFrame* source, const S2vkFormat* format);

#endif /* AVFILTER_SSIMULACRA2_VK_UNPACK_H */
