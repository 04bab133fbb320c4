/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_PICTURE_H
#define AVFILTER_SSIMULACRA2_VK_PICTURE_H

/* A frame that has arrived, with what is known about it. Counted by av_refstruct. */

#include "libavfilter/avfilter.h"

#include "library.h"
#include "likeness.h"

typedef struct S2Picture {
    AVFrame* frame;
    int input;
    S2vkFormat format; /* of the visible part, with the override options applied */
    int in_place;      /* the library reads the frame's own pixel format */

    int skipped;      /* by offset or first_time: it only passes through */
    int enabled;      /* by the timeline */
    int64_t number;   /* in the whole input, from 0 */
    int64_t index;    /* the number less the frames that offset skips */
    int64_t time;     /* microseconds on the input's clock */
    int64_t position; /* what frames are paired by: the time, or the index at a nominal rate */
    int64_t duration; /* in the same unit */

    S2Sketch* sketch;        /* for sync=auto, once it is needed */
    unsigned paired_inputs;  /* of a reference frame: a bit for each input that it has met */
    AVFrame* host;           /* once downloaded, cropped or unpacked */
    S2vkVulkanFrame* vulkan; /* once read on the device */
} S2Picture;

/* A reference frame and the frames that are paired with it, at most one of each distorted input. */
typedef struct S2Group {
    S2Picture* reference; /* NULL where the frames pass without a score */
    S2Picture* distorted[S2VK_MAX_DISTORTED];
} S2Group;

/* Takes the frame, on failure too. */
int ff_s2_picture_create(AVFilterContext* ctx, int input, AVFrame* frame, S2Picture** picture);

/* Gives the library's view of the picture, valid while that lives: its Vulkan images where they
 * can be read on `device`, which may be NULL, and otherwise planes in host memory. */
int ff_s2_picture_view(AVFilterContext* ctx, S2Picture* picture, const AVBufferRef* device,
                       S2vkPicture* view);

/* Sends the picture's frame to the first output. */
int ff_s2_picture_pass_on(AVFilterContext* ctx, S2Picture* picture);

/* Fails where the pictures are meant to be shown turned or mirrored differently. */
int ff_s2_check_orientations(AVFilterContext* ctx, const S2Group* group);

void ff_s2_group_release(S2Group* group);

#endif /* AVFILTER_SSIMULACRA2_VK_PICTURE_H */
