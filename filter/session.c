/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "session.h"

#include "libavfilter/filters.h"
#include "libavutil/mem.h"

#include "heat_map.h"
#include "options.h"
#include "pairing.h"
#include "report.h"
#include "scorer.h"

typedef enum Stage { AWAITING_FORMATS, SCORING, FINISHED, FAILED } Stage;

/* Why no more groups can be submitted for now. */
typedef enum Halt { NEEDS_INPUT, SCORER_BUSY, ALL_SUBMITTED } Halt;

struct S2Session {
    Stage stage;
    S2Pairing pairing;
    S2Scorer scorer;
    S2Report report;

    S2Group waiting; /* paired, and not yet taken by the scorer */
    int has_waiting;
    S2Urgency urgency;
    int64_t end_pts; /* of the first input */
};

int ff_s2_session_open(AVFilterContext* ctx, S2Session** result) {
    S2Session* session = *result = av_mallocz(sizeof(*session));
    if (!session) {
        return AVERROR(ENOMEM);
    }
    int ret = ff_s2_pairing_init(ctx, &session->pairing);
    ret = ret < 0 ? ret : ff_s2_report_init(ctx, &session->report);
    return ret < 0 ? ret : ff_s2_scorer_init(ctx, &session->scorer);
}

int ff_s2_session_close(AVFilterContext* ctx, S2Session** pointer) {
    S2Session* session = *pointer;
    if (!session) {
        return 0;
    }
    const int cut_short = session->stage == SCORING;
    if (cut_short && session->report.rows) {
        ff_s2_report_finish(ctx, &session->report, &session->pairing, cut_short);
    }
    ff_s2_report_uninit(&session->report);
    ff_s2_scorer_uninit(&session->scorer);
    ff_s2_group_release(&session->waiting);
    ff_s2_pairing_uninit(&session->pairing);
    av_freep(pointer);
    return cut_short;
}

void ff_s2_session_drain(S2Session* session, int first_input_changes) {
    session->urgency = first_input_changes ? S2_HURRY : S2_DRAINING;
}

void ff_s2_session_move(AVFilterContext* new_ctx, S2Session* session) {
    session->scorer.ctx = new_ctx;
    session->urgency = S2_AT_LEISURE;
    for (unsigned i = 0; i < new_ctx->nb_inputs; i++) {
        ff_s2_pairing_clock(new_ctx, &session->pairing, i)->may_restart = 1;
    }
}

static int take_input(AVFilterContext* ctx, S2Session* session, int input) {
    AVFilterLink* link = ctx->inputs[input];
    AVFrame* frame = NULL;
    int ret = 0;
    while ((ret = ff_inlink_consume_frame(link, &frame)) > 0) {
        if (input == 0 && frame->pts != AV_NOPTS_VALUE) {
            session->end_pts = av_sat_add64(frame->pts, frame->duration);
        }
        S2Picture* picture = NULL;
        ret = ff_s2_picture_create(ctx, input, frame, &picture);
        if (ret < 0) {
            return ret;
        }
        picture->enabled = !ctx->is_disabled;
        ff_s2_report_icc_profile(ctx, &session->report, picture);
        ret = ff_s2_pairing_add(ctx, &session->pairing, picture);
        if (ret < 0) {
            return ret;
        }
    }

    int status = 0;
    int64_t pts = 0;
    if (ff_inlink_acknowledge_status(link, &status, &pts) && status != AVERROR_EOF) {
        return status;
    }
    if (status) {
        ff_s2_pairing_end_input(ctx, &session->pairing, input);
        if (input == 0 && pts != AV_NOPTS_VALUE) {
            session->end_pts = FFMAX(session->end_pts, pts);
        }
    }
    return ret;
}

static int configure(AVFilterContext* ctx, S2Session* session, const S2Group* group) {
    /* First, or a quarter turn would be reported as a wrong aspect ratio. */
    int ret = ff_s2_check_orientations(ctx, group);
    ret = ret < 0 ? ret : ff_s2_scorer_configure(ctx, &session->scorer, group);
    return ret < 0 ? ret
                   : ff_s2_report_setup(ctx, &session->report, s2vk_setup(session->scorer.engine));
}

/* Configures the scorer once every input has shown a frame, since only frames carry all the tags.
 */
static int start(AVFilterContext* ctx, S2Session* session, int* needed_input) {
    const S2Options* options = ctx->priv;
    S2Group first = {0};
    *needed_input = ff_s2_pairing_first_pictures(ctx, &session->pairing, &first);
    if (*needed_input >= 0) {
        return 0;
    }
    for (int i = 0; i <= options->distorted_count; i++) {
        const int is_reference = i == options->distorted_count;
        if (is_reference ? !first.reference : !first.distorted[i] && !s2_is_segment(options)) {
            const int all_skipped = ff_s2_pairing_clock(ctx, &session->pairing, i)->arrived > 0;
            av_log(ctx, AV_LOG_ERROR, "Nothing to score: %s has no frames%s.\n",
                   ff_s2_input_name(ctx, i), all_skipped ? " after those that are skipped" : "");
            return AVERROR_INVALIDDATA;
        }
    }
    session->stage = SCORING;
    return configure(ctx, session, &first);
}

/* Returns a Halt or an error. */
static int submit_groups(AVFilterContext* ctx, S2Session* session, int* needed_input) {
    S2Scorer* scorer = &session->scorer;
    S2Group* group = &session->waiting;
    for (;;) {
        if (!session->has_waiting) {
            const int progress = ff_s2_pairing_next(ctx, &session->pairing, scorer,
                                                    session->urgency, group, needed_input);
            if (progress < 0) {
                return progress;
            }
            if (progress != S2_GROUP_READY) {
                return progress == S2_NEEDS_INPUT ? NEEDS_INPUT : ALL_SUBMITTED;
            }
            session->has_waiting = 1;
        }

        int ret = 0;
        if (group->reference && !ff_s2_scorer_suits(scorer, group)) {
            ret = ff_s2_scorer_is_idle(scorer) ? configure(ctx, session, group) : AVERROR(EAGAIN);
        }
        ret = ret < 0 ? ret : ff_s2_scorer_submit(ctx, scorer, group);
        if (ret < 0) {
            return ret == AVERROR(EAGAIN) ? SCORER_BUSY : ret;
        }
        session->has_waiting = 0;
    }
}

static int deliver(AVFilterContext* ctx, S2Session* session, S2Job* job) {
    S2Picture* first = job->group.distorted[0];
    int ret = job->group.reference ? ff_s2_report_job(ctx, &session->report, job) : 0;
    if (ret >= 0 && job->heat_map && !ff_outlink_get_status(ctx->outputs[1])) {
        ret = ff_s2_heat_map_send(ctx, job->heat_map, first->frame);
        job->heat_map = NULL;
    }
    if (ret >= 0 && first && !ff_outlink_get_status(ctx->outputs[0])) {
        ret = ff_s2_picture_pass_on(ctx, first);
    }
    ff_s2_job_release(job);
    return ret;
}

static void close_links(AVFilterContext* ctx, const S2Session* session) {
    for (unsigned i = 0; i < ctx->nb_inputs; i++) {
        ff_inlink_set_status(ctx->inputs[i], AVERROR_EOF);
    }
    for (unsigned i = 0; i < ctx->nb_outputs; i++) {
        if (!ff_outlink_get_status(ctx->outputs[i])) {
            ff_outlink_set_status(ctx->outputs[i], AVERROR_EOF, session->end_pts);
        }
    }
}

/* Here rather than in uninit, so that a log that cannot be completed fails the run. */
static int finish(AVFilterContext* ctx, S2Session* session, int cut_short) {
    const int has_started = session->stage == SCORING;
    session->stage = FINISHED;
    const int ret =
        has_started ? ff_s2_report_finish(ctx, &session->report, &session->pairing, cut_short) : 0;
    if (ret >= 0) {
        close_links(ctx, session);
    }
    return ret;
}

static int step(AVFilterContext* ctx, S2Session* session) {
    int is_open = 0;
    int is_wanted = 0;
    for (unsigned i = 0; i < ctx->nb_outputs; i++) {
        if (!ff_outlink_get_status(ctx->outputs[i])) {
            is_open = 1;
            is_wanted |= ff_outlink_frame_wanted(ctx->outputs[i]);
        }
    }
    if (!is_open) {
        return finish(ctx, session, 1);
    }

    int ret = 0;
    for (unsigned i = 0; i < ctx->nb_inputs && ret >= 0; i++) {
        ret = take_input(ctx, session, i);
    }
    int needed_input = -1;
    if (ret >= 0 && session->stage == AWAITING_FORMATS) {
        ret = start(ctx, session, &needed_input);
    }
    if (ret < 0) {
        return ret;
    }
    const int halt =
        session->stage == SCORING ? submit_groups(ctx, session, &needed_input) : NEEDS_INPUT;
    if (halt < 0) {
        return halt;
    }
    if (halt == ALL_SUBMITTED && ff_s2_scorer_is_idle(&session->scorer)) {
        /* An interrupt ends the inputs as their files would. */
        const int has_window_end = ((const S2Options*)ctx->priv)->window_end >= 0;
        return finish(ctx, session,
                      has_window_end && !ff_s2_pairing_covers_window(ctx, &session->pairing));
    }

    const int draining = session->urgency != S2_AT_LEISURE;
    /* One frame for each request, so that a run that is cut short logs what it has put out. Waiting
     * for the scorer when it is full is what holds back a fast source. */
    if (!is_wanted && !draining) {
        return 0;
    }
    S2Job job;
    ret = ff_s2_scorer_collect(ctx, &session->scorer, halt != NEEDS_INPUT || draining, &job);
    if (ret >= 0) {
        ff_filter_set_ready(ctx, 100);
        return deliver(ctx, session, &job);
    }
    if (ret != AVERROR(EAGAIN)) {
        return ret;
    }
    if (!draining && halt == NEEDS_INPUT) {
        ff_inlink_request_frame(ctx->inputs[needed_input]);
    }
    return 0;
}

int ff_s2_session_activate(AVFilterContext* ctx, S2Session* session) {
    if (session->stage == FAILED) {
        return AVERROR_EXTERNAL;
    }
    if (session->stage == FINISHED) {
        close_links(ctx, session);
        return 0;
    }
    const int ret = step(ctx, session);
    if (ret < 0) {
        session->stage = FAILED;
    }
    return ret;
}
