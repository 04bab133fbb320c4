/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_LINK_FORMATS_H
#define AVFILTER_SSIMULACRA2_VK_LINK_FORMATS_H

#include "libavfilter/avfilter.h"
#include "libavfilter/formats.h"

/* Negotiates each input by itself, so that FFmpeg converts none to suit another, or an output. */
int ff_s2_query_formats(const AVFilterContext* ctx, AVFilterFormatsConfig** inputs,
                        AVFilterFormatsConfig** outputs);

#endif /* AVFILTER_SSIMULACRA2_VK_LINK_FORMATS_H */
