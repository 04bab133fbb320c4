/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_SCORER_H
#define AVFILTER_SSIMULACRA2_VK_SCORER_H

/* Keeps groups in flight in the library and gives them back in order. */

#include "libavutil/fifo.h"

#include "picture.h"

typedef struct S2Job {
    S2Group group;
    AVFrame* heat_map; /* with map=1, where the first input is scored */
    S2vkResult result; /* where the group has a reference frame */
} S2Job;

typedef struct S2Scorer {
    AVFilterContext* ctx; /* for the library's messages */
    S2vkContext* engine;
    AVBufferRef* device; /* FFmpeg's, where the engine has borrowed it */
    S2vkInputs inputs;   /* as last configured */
    AVFifo* jobs;
} S2Scorer;

int ff_s2_scorer_init(AVFilterContext* ctx, S2Scorer* scorer);
void ff_s2_scorer_uninit(S2Scorer* scorer);

/* Whether the group's formats are those that the scorer is configured for. */
int ff_s2_scorer_suits(const S2Scorer* scorer, const S2Group* group);

/* The scorer must be idle. */
int ff_s2_scorer_configure(AVFilterContext* ctx, S2Scorer* scorer, const S2Group* group);

/* Makes the picture's sketch, unless it has one. Without `wait`, it may return AVERROR(EAGAIN). */
int ff_s2_scorer_sketch(AVFilterContext* ctx, S2Scorer* scorer, S2Picture* picture, int wait);

/* Takes the group, or returns AVERROR(EAGAIN) where a job must be collected first. */
int ff_s2_scorer_submit(AVFilterContext* ctx, S2Scorer* scorer, S2Group* group);

int ff_s2_scorer_is_idle(const S2Scorer* scorer);

/* Gives the oldest job, or returns AVERROR(EAGAIN) where there is none or, without `wait`, it is
 * not finished. */
int ff_s2_scorer_collect(AVFilterContext* ctx, S2Scorer* scorer, int wait, S2Job* job);

void ff_s2_job_release(S2Job* job);

int ff_s2_error_code(S2vkStatus status);

#endif /* AVFILTER_SSIMULACRA2_VK_SCORER_H */
