/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "clock.h"

#include "libavfilter/filters.h"

#include "options.h"

enum {
    NOMINAL_INTERVAL = AV_TIME_BASE / 25,
    /* Times given in options are rounded decimals. */
    OPTION_TOLERANCE = AV_TIME_BASE / 10000,
    /* A smaller step back is a frame out of order; a larger one is a new start, as in joined files.
     */
    LARGEST_STEP_BACK = AV_TIME_BASE / 2,
};

double ff_s2_stated_rate(const AVFilterContext* ctx, int input) {
    const AVRational rate = ff_filter_link(ctx->inputs[input])->frame_rate;
    return rate.num > 0 && rate.den > 0 ? av_q2d(rate) : 0;
}

double ff_s2_clock_rate(const AVFilterContext* ctx, const S2Clock* clock, int input) {
    const double stated = ff_s2_stated_rate(ctx, input);
    const int64_t span = clock->last_time - clock->first_time;
    return stated > 0 || span <= 0 ? stated : (clock->timed - 1.0) * AV_TIME_BASE / span;
}

static int64_t frames_to_skip(const S2Options* options, int input) {
    return FFMAX(input == options->distorted_count ? options->offset : -options->offset, 0);
}

static int64_t microseconds(const AVFilterContext* ctx, int input, int64_t ticks) {
    /* Keeps sums of times from overflowing on a broken file. */
    const int64_t limit = INT64_MAX / 16;
    return av_clip64(av_rescale_q(ticks, ctx->inputs[input]->time_base, AV_TIME_BASE_Q), -limit,
                     limit);
}

static int64_t likely_interval(const AVFilterContext* ctx, const S2Clock* clock, int input) {
    if (clock->interval > 0) {
        return clock->interval;
    }
    const double rate = ff_s2_stated_rate(ctx, input);
    return rate > 0 ? llrint(AV_TIME_BASE / rate) : NOMINAL_INTERVAL;
}

static int64_t timestamp_of(const AVFilterContext* ctx, const S2Clock* clock,
                            const S2Picture* picture) {
    if (picture->frame->pts != AV_NOPTS_VALUE) {
        return microseconds(ctx, picture->input, picture->frame->pts);
    }
    return clock->arrived ? clock->last_timestamp + likely_interval(ctx, clock, picture->input) : 0;
}

/* Whoever seeks takes the frame numbers from the file's index, which can be wrong. */
static int check_number(AVFilterContext* ctx, const S2Clock* clock, const S2Picture* picture,
                        int64_t timestamp) {
    const S2Options* options = ctx->priv;
    const int input = picture->input;
    const int is_late = !clock->counted && options->first_time.count &&
                        timestamp > options->first_time.values[input] + OPTION_TOLERANCE;
    if (is_late) {
        av_log(ctx, AV_LOG_ERROR,
               "The first frame of %s is at %f s, after its first_time of %f s.\n",
               ff_s2_input_name(ctx, input), timestamp / (double)AV_TIME_BASE,
               options->first_time.values[input] / (double)AV_TIME_BASE);
        return AVERROR_INVALIDDATA;
    }
    if (options->check_time.count &&
        FFABS(timestamp - options->check_time.values[input]) <= OPTION_TOLERANCE &&
        picture->number != options->check_frame.values[input]) {
        av_log(ctx, AV_LOG_ERROR,
               "The frame of %s at %f s is number %" PRId64 ", but check_frame says %" PRId64 ".\n",
               ff_s2_input_name(ctx, input), timestamp / (double)AV_TIME_BASE, picture->number,
               options->check_frame.values[input]);
        return AVERROR_INVALIDDATA;
    }
    return 0;
}

/* Subtracts before it rounds, so that the result is the same wherever the timestamps start. */
static int64_t since_origin(const AVFilterContext* ctx, const S2Clock* clock,
                            const S2Picture* picture, int64_t timestamp) {
    const int input = picture->input;
    const int64_t origin =
        av_rescale_q(clock->origin, AV_TIME_BASE_Q, ctx->inputs[input]->time_base);
    const int is_on_a_tick = FFABS(microseconds(ctx, input, origin) - clock->origin) <= 1;
    return is_on_a_tick && picture->frame->pts != AV_NOPTS_VALUE
               ? microseconds(ctx, input, av_sat_sub64(picture->frame->pts, origin))
               : timestamp - clock->origin;
}

static int64_t advance(const AVFilterContext* ctx, S2Clock* clock, const S2Picture* picture,
                       int64_t timestamp) {
    const S2Options* options = ctx->priv;
    if (!clock->timed) {
        clock->origin = options->sync == S2_SYNC_PTS
                            ? 0
                            : s2_list_value(&options->clock_start, picture->input, timestamp);
    }
    int64_t time = since_origin(ctx, clock, picture, timestamp);
    const int64_t step = time - clock->last_time;
    if (!clock->timed) {
        clock->first_time = time;
    } else if (step < -LARGEST_STEP_BACK || (step <= 0 && clock->may_restart)) {
        time = clock->last_time + likely_interval(ctx, clock, picture->input);
        clock->origin = timestamp - time;
    } else if (step > 0) {
        clock->interval = step;
    }
    clock->timed++;
    clock->may_restart = 0;
    clock->last_time = time;
    return time;
}

int ff_s2_clock_stamp(AVFilterContext* ctx, S2Clock* clock, S2Picture* picture) {
    const S2Options* options = ctx->priv;
    const int input = picture->input;
    const int64_t timestamp = timestamp_of(ctx, clock, picture);
    clock->last_timestamp = timestamp;
    clock->arrived++;

    picture->skipped = 1;
    if (options->first_time.count && !clock->counted &&
        timestamp < options->first_time.values[input] - OPTION_TOLERANCE) {
        return 0;
    }
    picture->number = s2_list_value(&options->first_frame, input, 0) + clock->counted;
    const int ret = check_number(ctx, clock, picture, timestamp);
    clock->counted++;
    picture->index = picture->number - frames_to_skip(options, input);
    if (ret < 0 || picture->index < 0) {
        return ret;
    }

    picture->skipped = 0;
    picture->time = advance(ctx, clock, picture, timestamp);
    if (options->sync == S2_SYNC_INDEX) {
        picture->position = picture->index * NOMINAL_INTERVAL;
        picture->duration = NOMINAL_INTERVAL;
    } else {
        const int64_t duration = microseconds(ctx, input, picture->frame->duration);
        picture->position = picture->time;
        picture->duration = duration > 0 ? duration : likely_interval(ctx, clock, input);
    }
    if (clock->timed == 1) {
        clock->first_position = picture->position;
    }
    return 0;
}
