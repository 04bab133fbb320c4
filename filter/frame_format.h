/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_FRAME_FORMAT_H
#define AVFILTER_SSIMULACRA2_VK_FRAME_FORMAT_H

/* Describes FFmpeg's frames in the library's terms. The ssimulacra2-vk command compiles this too,
 * so it keeps to libavutil's public interface. */

#include <ssimulacra2_vk.h>

#include "libavutil/frame.h"

enum S2Tag { S2_MATRIX, S2_RANGE, S2_TRANSFER, S2_PRIMARIES, S2_TAG_COUNT };

/* The option that overrides the tag. */
const char* ff_s2_tag_option(enum S2Tag tag);

/* FFmpeg's value for a name that ffprobe prints or its scalers take; negative for any other. */
int ff_s2_parse_tag(enum S2Tag tag, const char* name);

/* That of a hardware frame's contents. */
enum AVPixelFormat ff_s2_software_format(const AVFrame* frame);

/* Whether the descriptor tells where every sample of a software frame lies. */
int ff_s2_is_readable(enum AVPixelFormat pixel_format);

/* Describes the visible part of a readable frame. Overrides that are negative follow the tags.
 * Returns 1 where the library reads the frame as it is, and 0 where it must be unpacked. */
int ff_s2_describe(const AVFrame* frame, const int overrides[S2_TAG_COUNT], S2vkFormat* format);

/* Planes for ff_s2_unpack to fill, or NULL. */
AVFrame* ff_s2_alloc_unpacked(const S2vkFormat* format);

/* Copies one band of a cropped software frame. */
void ff_s2_unpack(const AVFrame* source, AVFrame* planes, int band, int band_count);

S2vkPicture ff_s2_host_picture(const AVFrame* frame);

#endif /* AVFILTER_SSIMULACRA2_VK_FRAME_FORMAT_H */
