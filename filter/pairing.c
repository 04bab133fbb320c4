/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pairing.h"

#include "libavutil/mem.h"

#include "look_ahead.h"
#include "options.h"

static int track_count(const AVFilterContext* ctx) {
    return ((const S2Options*)ctx->priv)->distorted_count;
}

int ff_s2_pairing_init(const AVFilterContext* ctx, S2Pairing* pairing) {
    pairing->enabled = 1;
    for (int i = 0; i < track_count(ctx); i++) {
        pairing->tracks[i].queue = s2_queue_alloc();
        if (!pairing->tracks[i].queue) {
            return AVERROR(ENOMEM);
        }
    }
    pairing->references.queue = s2_queue_alloc();
    return pairing->references.queue ? 0 : AVERROR(ENOMEM);
}

void ff_s2_pairing_uninit(S2Pairing* pairing) {
    for (int i = 0; i < S2VK_MAX_DISTORTED; i++) {
        S2Track* track = &pairing->tracks[i];
        s2_queue_free(&track->queue);
        av_refstruct_unref(&track->match);
        ff_s2_matcher_uninit(&track->matcher);
    }
    s2_queue_free(&pairing->references.queue);
}

S2Clock* ff_s2_pairing_clock(const AVFilterContext* ctx, S2Pairing* pairing, int input) {
    return input == track_count(ctx) ? &pairing->references.clock : &pairing->tracks[input].clock;
}

static void note_first_picture(const AVFilterContext* ctx, S2Pairing* pairing,
                               const S2Picture* picture) {
    const int is_reference = picture->input == track_count(ctx);
    for (int i = 0; i < track_count(ctx); i++) {
        S2Track* track = &pairing->tracks[i];
        if (is_reference) {
            track->matcher.nearest = picture->number;
        }
        if ((is_reference || i == picture->input) && track->clock.timed &&
            pairing->references.clock.timed) {
            ff_s2_matcher_prepare(ctx, &track->matcher, i, &track->clock, &pairing->references);
        }
    }
}

int ff_s2_pairing_add(AVFilterContext* ctx, S2Pairing* pairing, S2Picture* picture) {
    const int input = picture->input;
    const int is_reference = input == track_count(ctx);
    const int ret = ff_s2_clock_stamp(ctx, ff_s2_pairing_clock(ctx, pairing, input), picture);
    /* The first input's skipped frames still have to reach the output. */
    if (ret < 0 || (picture->skipped && input > 0) ||
        (!is_reference && pairing->tracks[input].stopped)) {
        av_refstruct_unref(&picture);
        return ret;
    }
    if (!picture->skipped && ff_s2_pairing_clock(ctx, pairing, input)->timed == 1) {
        note_first_picture(ctx, pairing, picture);
    }
    return s2_queue_push(is_reference ? pairing->references.queue : pairing->tracks[input].queue,
                         picture);
}

void ff_s2_pairing_end_input(const AVFilterContext* ctx, S2Pairing* pairing, int input) {
    if (input == track_count(ctx)) {
        pairing->references.ended = 1;
    } else {
        pairing->tracks[input].ended = 1;
    }
}

int ff_s2_pairing_first_pictures(const AVFilterContext* ctx, const S2Pairing* pairing,
                                 S2Group* borrowed) {
    for (int i = 0; i < track_count(ctx); i++) {
        borrowed->distorted[i] = s2_queue_at(pairing->tracks[i].queue, 0);
        if (!borrowed->distorted[i] && !pairing->tracks[i].ended) {
            return i;
        }
    }
    borrowed->reference = s2_queue_at(pairing->references.queue, 0);
    return borrowed->reference || pairing->references.ended ? -1 : track_count(ctx);
}

static int is_past_window(const S2Options* options, int64_t reference_frame) {
    return options->window_end >= 0 && reference_frame >= options->window_end;
}

static int is_in_window(const S2Options* options, int64_t reference_frame) {
    return reference_frame >= options->window_start && !is_past_window(options, reference_frame);
}

static int is_live(const S2Track* track) {
    return !track->stopped && (!track->ended || av_fifo_can_read(track->queue));
}

/* The earliest reference frame that the track can still meet. */
static int64_t earliest_match(const S2Track* track) {
    return track->matcher.nearest - track->matcher.reach_back;
}

/* Lets go of the reference frames that no track can meet any more, and counts the unpaired. */
static int retire_references(AVFilterContext* ctx, S2Pairing* pairing, S2Scorer* scorer) {
    const S2Options* options = ctx->priv;
    int64_t keep_from = INT64_MAX;
    for (int i = 0; i < track_count(ctx); i++) {
        if (is_live(&pairing->tracks[i])) {
            keep_from = FFMIN(keep_from, earliest_match(&pairing->tracks[i]));
        }
    }
    AVFifo* queue = pairing->references.queue;
    while (av_fifo_can_read(queue) && s2_queue_at(queue, 0)->number < keep_from) {
        S2Picture* reference = s2_queue_at(queue, 0);
        for (int i = 0; i < track_count(ctx) && is_in_window(options, reference->number); i++) {
            S2Track* track = &pairing->tracks[i];
            const int ret = ff_s2_matcher_retire(ctx, &track->matcher, scorer, reference);
            if (ret < 0) {
                return ret;
            }
            const int cut_off =
                options->shortest && !is_live(track) && reference->number > track->furthest;
            track->counts.unpaired_reference += !(reference->paired_inputs >> i & 1) && !cut_off;
        }
        s2_queue_pop(queue);
        av_freep(&reference->sketch);
        av_refstruct_unref(&reference);
    }
    return 0;
}

static int refuse_slips(AVFilterContext* ctx, const S2Pairing* pairing) {
    const S2Options* options = ctx->priv;
    for (int i = 0; i < track_count(ctx); i++) {
        const S2Rival* found = ff_s2_slip_found(pairing->tracks[i].matcher.slip);
        if (found) {
            av_log(ctx, AV_LOG_ERROR,
                   "The inputs are out of step: frame %" PRId64 " of %s is frame %" PRId64
                   " of the reference. If they start at different pictures, use offset=%" PRId64
                   ". sync=time pairs them by time regardless.\n",
                   found->distorted_frame, ff_s2_input_name(ctx, i), found->reference_frame,
                   options->offset + found->offset);
            return AVERROR_INVALIDDATA;
        }
    }
    return 0;
}

/* The live track whose next group comes first. An undecided one, which might, wins a tie. */
static S2Track* earliest_track(const AVFilterContext* ctx, S2Pairing* pairing, unsigned ignored) {
    S2Track* earliest = NULL;
    int64_t earliest_rank = INT64_MAX;
    for (int i = 0; i < track_count(ctx); i++) {
        S2Track* track = &pairing->tracks[i];
        const int64_t rank = track->decided ? 2 * track->furthest + 1
                                            : 2 * FFMAX(track->furthest, earliest_match(track));
        if (is_live(track) && !(ignored >> i & 1) && rank < earliest_rank) {
            earliest = track;
            earliest_rank = rank;
        }
    }
    return earliest;
}

static int report_drift(AVFilterContext* ctx, const S2Pairing* pairing, const S2Picture* picture) {
    const int input = picture->input;
    av_log(ctx, AV_LOG_ERROR,
           "A frame rate looks wrong. By frame %" PRId64
           ", %s (%.5g fps) matches the reference (%.5g fps) "
           "number for number, over %d frames from the nearest in time. Use sync=index to pair the "
           "Nth frame with the Nth.\n",
           picture->number, ff_s2_input_name(ctx, input),
           ff_s2_clock_rate(ctx, &pairing->tracks[input].clock, input),
           ff_s2_clock_rate(ctx, &pairing->references.clock, track_count(ctx)), S2_REACH);
    return AVERROR_INVALIDDATA;
}

static void record(const S2Options* options, S2Track* track, const S2Picture* picture,
                   S2Verdict verdict, S2Picture* match) {
    if (verdict == S2_AFTER_REFERENCE && options->shortest) {
        track->stopped = 1;
        return;
    }
    track->decided = 1;
    track->furthest = FFMAX(track->furthest, match ? match->number : track->matcher.nearest);
    if (match) {
        match->paired_inputs |= 1U << picture->input;
    }
    if (is_in_window(options, track->furthest)) {
        track->counts.unpaired_distorted += !match;
        track->counts.moved += verdict == S2_MOVED;
        if (match && picture->index % options->subsample == 0) {
            track->match = av_refstruct_ref(match);
        }
    }
}

/* Works on an undecided track. Returns an error, or 0 with *needed_input set if it could not. */
static int step(AVFilterContext* ctx, S2Pairing* pairing, S2Scorer* scorer, S2Track* track,
                S2Urgency urgency, int* needed_input) {
    if (is_past_window(ctx->priv, earliest_match(track))) {
        track->stopped = 1;
        return 0;
    }
    const int has_sketches =
        ff_s2_looks_at_pictures(ctx) ? ff_s2_look_ahead(ctx, pairing, scorer, track) : 1;
    if (has_sketches < 0) {
        return has_sketches;
    }
    S2Picture* picture = s2_queue_at(track->queue, 0);
    if (!picture) {
        *needed_input = track - pairing->tracks;
        return 0;
    }
    if (picture->skipped) {
        track->decided = 1;
        return 0;
    }

    if (!has_sketches && urgency == S2_AT_LEISURE) {
        *needed_input = ff_s2_input_to_read_ahead(ctx, pairing, scorer, track);
        if (*needed_input >= 0) {
            return 0;
        }
    }

    S2Picture* match = NULL;
    const int no_more = pairing->references.ended || (urgency == S2_HURRY && picture->input == 0);
    const int verdict =
        ff_s2_match(ctx, &track->matcher, scorer, &pairing->references, no_more, picture, &match);
    if (verdict < 0) {
        return verdict;
    }
    if (verdict == S2_DRIFTED) {
        return report_drift(ctx, pairing, picture);
    }
    if (verdict == S2_NEEDS_REFERENCE) {
        *needed_input = track_count(ctx);
    } else if (verdict != S2_ADVANCED) {
        record(ctx->priv, track, picture, verdict, match);
        av_freep(&picture->sketch);
    }
    return 0;
}

static void take_group(const AVFilterContext* ctx, S2Pairing* pairing, const S2Track* leader,
                       S2Group* group) {
    const int64_t furthest = leader->furthest;
    S2Picture* reference = leader->match;
    *group = (S2Group){.reference = reference ? av_refstruct_ref(reference) : NULL};
    for (int i = 0; i < track_count(ctx); i++) {
        S2Track* track = &pairing->tracks[i];
        if (track->decided && track->furthest == furthest && track->match == reference) {
            group->distorted[i] = s2_queue_pop(track->queue);
            av_refstruct_unref(&track->match);
            track->decided = 0;
        }
    }
    if (group->distorted[0]) {
        pairing->enabled = group->distorted[0]->enabled;
    }
    if (!pairing->enabled) {
        av_refstruct_unref(&group->reference);
    }
}

int ff_s2_pairing_covers_window(const AVFilterContext* ctx, const S2Pairing* pairing) {
    const S2Options* options = ctx->priv;
    const int64_t first = s2_list_value(&options->first_frame, track_count(ctx), 0);
    return is_past_window(options, first + pairing->references.clock.counted);
}

/* Once the distorted inputs are done, the reference is read on only to count what is left of it. */
static int needs_rest_of_reference(const AVFilterContext* ctx, const S2Pairing* pairing) {
    const S2Options* options = ctx->priv;
    return !pairing->references.ended && !options->shortest &&
           !ff_s2_pairing_covers_window(ctx, pairing);
}

int ff_s2_pairing_next(AVFilterContext* ctx, S2Pairing* pairing, S2Scorer* scorer,
                       S2Urgency urgency, S2Group* group, int* needed_input) {
    unsigned ignored = 0;
    for (;;) {
        int ret = retire_references(ctx, pairing, scorer);
        ret = ret < 0 ? ret : refuse_slips(ctx, pairing);
        if (ret < 0) {
            return ret;
        }
        S2Track* track = earliest_track(ctx, pairing, ignored);
        if (!track) {
            *needed_input = track_count(ctx);
            return ignored || needs_rest_of_reference(ctx, pairing) ? S2_NEEDS_INPUT
                                                                    : S2_ALL_PAIRED;
        }
        if (track->decided) {
            take_group(ctx, pairing, track, group);
            return S2_GROUP_READY;
        }

        *needed_input = -1;
        ret = step(ctx, pairing, scorer, track, urgency, needed_input);
        if (ret < 0) {
            return ret;
        }
        if (*needed_input >= 0) {
            if (urgency != S2_HURRY || track == &pairing->tracks[0]) {
                return S2_NEEDS_INPUT;
            }
            ignored |= 1U << (track - pairing->tracks);
        }
    }
}
