/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "look_ahead.h"

#include "options.h"

/* Large frames cost memory to hold, and come too slowly for the wait to matter. */
static int64_t frames_ahead(const S2Scorer* scorer) {
    enum { MOST_FRAMES = S2VK_THUMBNAILS_AHEAD / 2, MOST_PIXELS = 10000000 };
    const S2vkFormat* format = &scorer->inputs.reference;
    return FFMIN(MOST_PIXELS / (format->width * format->height), MOST_FRAMES);
}

/* Where the last reference frame that the track's next step looks at is, or will be, queued. */
static int64_t end_of_reach(const S2Pairing* pairing, const S2Track* track) {
    const S2Picture* first = s2_queue_at(pairing->references.queue, 0);
    return first ? track->matcher.nearest + S2_REACH - first->number : 0;
}

/* Returns 0 where the picture at `due` still lacks its sketch, or 1, or an error. */
static int sketch_from(AVFilterContext* ctx, S2Scorer* scorer, const AVFifo* queue, int64_t due) {
    int is_ready = 1;
    for (int64_t ahead = 0; ahead <= frames_ahead(scorer); ahead++) {
        S2Picture* picture = s2_queue_at(queue, due + ahead);
        const int ret =
            picture && !picture->skipped ? ff_s2_scorer_sketch(ctx, scorer, picture, 0) : 0;
        if (ret < 0 && ret != AVERROR(EAGAIN)) {
            return ret;
        }
        is_ready &= ret >= 0 || ahead > 0;
    }
    return is_ready;
}

int ff_s2_look_ahead(AVFilterContext* ctx, const S2Pairing* pairing, S2Scorer* scorer,
                     const S2Track* track) {
    const int theirs =
        sketch_from(ctx, scorer, pairing->references.queue, end_of_reach(pairing, track));
    const int ours = theirs < 0 ? theirs : sketch_from(ctx, scorer, track->queue, 0);
    return FFMIN(ours, theirs);
}

/* It is the one that is furthest behind, and the first input last of all: asking for a frame of
 * that one can bring on a rebuild, in which its earlier frames get no more partners. */
int ff_s2_input_to_read_ahead(const AVFilterContext* ctx, const S2Pairing* pairing,
                              const S2Scorer* scorer, const S2Track* track) {
    const int reference = ((const S2Options*)ctx->priv)->distorted_count;
    int input = -1;
    int64_t time = INT64_MAX;
    int64_t spare = 0;
    if (!pairing->references.ended) {
        const int64_t last = (int64_t)av_fifo_can_read(pairing->references.queue) - 1;
        const S2Picture* surrounded = s2_queue_at(pairing->references.queue, last - S2_REACH);
        input = reference;
        time = surrounded ? surrounded->time : INT64_MIN;
        spare = last - end_of_reach(pairing, track);
    }
    for (int i = reference - 1; i >= 0; i--) {
        const S2Track* other = &pairing->tracks[i];
        if (!other->ended && !other->stopped && other->clock.last_time < time) {
            input = i;
            time = other->clock.last_time;
            spare = (int64_t)av_fifo_can_read(other->queue) - 1;
        }
    }
    return spare < frames_ahead(scorer) ? input : -1;
}
