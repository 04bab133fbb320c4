/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_CLOCK_H
#define AVFILTER_SSIMULACRA2_VK_CLOCK_H

/* Gives an input's frames their numbers and times. */

#include "picture.h"

typedef struct S2Clock {
    int64_t arrived; /* frames so far, whether counted or not */
    int64_t counted; /* those from first_time on */
    int64_t timed;   /* those past the offset as well */
    int64_t origin;  /* the timestamp of time 0, in microseconds like the rest */
    int64_t first_time;
    int64_t first_position;
    int64_t last_time;
    int64_t last_timestamp;
    int64_t interval; /* between the last two frames */
    int may_restart;  /* the graph has been rebuilt, and with it any setpts before the filter */
} S2Clock;

/* Fills in whether the input's next picture is skipped, and its number, time, position and
 * duration. */
int ff_s2_clock_stamp(AVFilterContext* ctx, S2Clock* clock, S2Picture* picture);

/* The link's frame rate, or 0 where it has none. */
double ff_s2_stated_rate(const AVFilterContext* ctx, int input);

/* The link's frame rate, or else the average so far. */
double ff_s2_clock_rate(const AVFilterContext* ctx, const S2Clock* clock, int input);

#endif /* AVFILTER_SSIMULACRA2_VK_CLOCK_H */
