/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_PIXEL_LAYOUT_H
#define AVFILTER_SSIMULACRA2_VK_PIXEL_LAYOUT_H

/* Translates FFmpeg's pixel format descriptors into the library's. */

#include "libavutil/pixdesc.h"

#include "library.h"

/* Whether the descriptor tells where every sample of a software frame lies. */
int ff_s2_layout_is_described(enum AVPixelFormat pixel_format);

/* Fills in the model, subsampling and components of a described format. Returns 1 where the library
 * reads such frames as they are, and 0 where `format` is that of ff_s2_unpack's result. */
int ff_s2_describe_layout(enum AVPixelFormat pixel_format, S2vkFormat* format);

#endif /* AVFILTER_SSIMULACRA2_VK_PIXEL_LAYOUT_H */
