/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "matcher.h"

#include "libavutil/mem.h"

#include "options.h"

/* Containers round times to the millisecond. */
enum { ROUNDING = 2 * AV_TIME_BASE / 1000 };

int ff_s2_looks_at_pictures(const AVFilterContext* ctx) {
    return ((const S2Options*)ctx->priv)->sync == S2_SYNC_AUTO;
}

/* ffmpeg has two ways of delaying frames by more than the usual reach. With -r it takes each from
 * up to 1.1 new intervals earlier, and it fills a late start with copies of the first frame. */
void ff_s2_matcher_prepare(const AVFilterContext* ctx, S2Matcher* matcher, int input,
                           const S2Clock* clock, const S2References* references) {
    if (!ff_s2_looks_at_pictures(ctx)) {
        return;
    }
    const double rate = ff_s2_stated_rate(ctx, input);
    const double reference_rate = ff_s2_stated_rate(ctx, ctx->nb_inputs - 1);
    const double conversion = rate > 0 ? 1.1 * reference_rate / rate + 1.5 : 0;
    const double late_start =
        ceil((references->clock.origin - clock->origin) * reference_rate / AV_TIME_BASE);
    const int may_be_padded =
        !((const S2Options*)ctx->priv)->offset && late_start > 0 && late_start <= S2_REACH_BACK;
    matcher->reach_back =
        FFMIN(FFMAX(conversion, S2_REACH) + (may_be_padded ? late_start : 0), S2_REACH_BACK);
}

static S2Picture* reference_numbered(const S2References* references, int64_t number) {
    const S2Picture* first = s2_queue_at(references->queue, 0);
    return first ? s2_queue_at(references->queue, number - first->number) : NULL;
}

static int has_met(const S2Picture* reference, const S2Picture* picture) {
    return reference->paired_inputs >> picture->input & 1;
}

/* A frame midway between two takes the earlier, whichever way its time was rounded. */
static int is_nearer(const S2Picture* next, const S2Picture* current, const S2Picture* picture) {
    const int64_t interval = next->position - current->position;
    if (interval <= 0) {
        return picture->position > current->position || has_met(current, picture);
    }
    return 2 * (picture->position - current->position) >
           interval + FFMIN(2 * ROUNDING, interval / 4);
}

/* How many frames the reference would have to go on for, to have one for this picture. */
static int64_t frames_past(const S2Picture* last, const S2Picture* picture) {
    const int64_t duration = FFMAX(last->duration, 1);
    const int64_t lead = picture->position - last->position;
    return 4 * lead < 3 * duration ? 0 : (lead + duration / 2) / duration;
}

/* A link's rate is only a hint: one 59.94 fps stream says 60000/1001 in MP4 and 19001/317 in MKV.
 */
static int rates_may_differ(const AVFilterContext* ctx, int input) {
    const double ours = ff_s2_stated_rate(ctx, input);
    const double theirs = ff_s2_stated_rate(ctx, ctx->nb_inputs - 1);
    return fabs(ours - theirs) >= 1e-4 * theirs;
}

static int sketch_references(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                             const S2References* references, int input) {
    if (!matcher->drift && rates_may_differ(ctx, input)) {
        matcher->drift = ff_s2_drift_alloc();
        if (!matcher->drift) {
            return AVERROR(ENOMEM);
        }
    }
    for (int shift = -matcher->reach_back; shift <= S2_REACH; shift++) {
        S2Picture* reference = reference_numbered(references, matcher->nearest + shift);
        if (!reference) {
            continue;
        }
        const int ret = ff_s2_scorer_sketch(ctx, scorer, reference, 1);
        if (ret < 0) {
            return ret;
        }
        if (matcher->drift && reference->number >= matcher->drift_end) {
            ff_s2_drift_add_reference(matcher->drift, reference->index, reference->sketch);
            matcher->drift_end = reference->number + 1;
        }
    }
    return 0;
}

static int pass_unpaired(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                         int64_t nearest, S2Picture* picture) {
    if (ff_s2_slip_is_searching(matcher->slip)) {
        const int ret = ff_s2_scorer_sketch(ctx, scorer, picture, 1);
        if (ret < 0) {
            return ret;
        }
        ff_s2_slip_add_unpaired(matcher->slip, picture, nearest - matcher->reach_back);
    }
    return S2_AFTER_REFERENCE;
}

/* `nearest` may lie past the reference's end. */
static int match_by_pictures(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                             const S2References* references, int64_t nearest, S2Picture* picture,
                             S2Picture** match) {
    const S2Picture* current = reference_numbered(references, matcher->nearest);
    const int64_t habitual = nearest + ff_s2_habitual_shift(&matcher->habit, picture->number);
    const int has_nearest = nearest == matcher->nearest;
    const int ran_out = habitual > matcher->nearest && !reference_numbered(references, habitual) &&
                        !reference_numbered(references, matcher->nearest + 1);
    if (ran_out && (!has_nearest || has_met(current, picture))) {
        return pass_unpaired(ctx, matcher, scorer, nearest, picture);
    }

    const int ret = ff_s2_scorer_sketch(ctx, scorer, picture, 1);
    if (ret < 0) {
        return ret;
    }
    const S2Sketch* candidates[S2_CANDIDATES] = {0};
    const S2Sketch** shifted = candidates + S2_REACH_BACK;
    for (int shift = -matcher->reach_back; shift <= S2_REACH; shift++) {
        const S2Picture* candidate = reference_numbered(references, nearest + shift);
        shifted[shift] = candidate ? candidate->sketch : NULL;
    }
    if (!shifted[0] && !shifted[habitual - nearest]) {
        return pass_unpaired(ctx, matcher, scorer, nearest, picture);
    }
    const int shift =
        ff_s2_choose_shift(picture->sketch, picture->number, candidates, &matcher->habit);
    *match = reference_numbered(references, nearest + shift);

    if (matcher->drift && ff_s2_drift_add_pair(matcher->drift, picture->index, picture->sketch,
                                               (*match)->index - shift, (*match)->index)) {
        return S2_DRIFTED;
    }
    if (!matcher->slip) {
        matcher->slip = ff_s2_slip_alloc();
        if (!matcher->slip) {
            return AVERROR(ENOMEM);
        }
    }
    ff_s2_slip_add_pair(matcher->slip, picture, current, *match, nearest - matcher->reach_back);
    return shift ? S2_MOVED : S2_PAIRED;
}

int ff_s2_match(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                const S2References* references, int no_more, S2Picture* picture,
                S2Picture** match) {
    const int reach = ff_s2_looks_at_pictures(ctx) ? S2_REACH : 0;
    if (!no_more && !reference_numbered(references, matcher->nearest + FFMAX(reach, 1))) {
        return S2_NEEDS_REFERENCE;
    }
    S2Picture* current = reference_numbered(references, matcher->nearest);
    if (!current) {
        return S2_AFTER_REFERENCE;
    }
    const int ret = reach ? sketch_references(ctx, matcher, scorer, references, picture->input) : 0;
    if (ret < 0) {
        return ret;
    }

    const S2Picture* next = reference_numbered(references, matcher->nearest + 1);
    if (next && is_nearer(next, current, picture)) {
        matcher->nearest++;
        return S2_ADVANCED;
    }
    if (picture->position < references->clock.first_position - current->duration / 2) {
        return S2_BEFORE_REFERENCE;
    }
    const int64_t overrun = next ? 0 : frames_past(current, picture);
    if (reach) {
        return match_by_pictures(ctx, matcher, scorer, references, matcher->nearest + overrun,
                                 picture, match);
    }
    *match = overrun ? NULL : current;
    return overrun ? S2_AFTER_REFERENCE : S2_PAIRED;
}

int ff_s2_matcher_retire(AVFilterContext* ctx, S2Matcher* matcher, S2Scorer* scorer,
                         S2Picture* reference) {
    if (!ff_s2_slip_is_searching(matcher->slip)) {
        return 0;
    }
    const int ret = ff_s2_scorer_sketch(ctx, scorer, reference, 1);
    if (ret >= 0) {
        ff_s2_slip_add_reference(matcher->slip, reference);
    }
    return ret;
}

void ff_s2_matcher_uninit(S2Matcher* matcher) {
    av_freep(&matcher->drift);
    av_freep(&matcher->slip);
}
