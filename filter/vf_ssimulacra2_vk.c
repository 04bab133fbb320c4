/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ssimulacra2_vk filter: an adapter between FFmpeg's links and a session of the library, which
 * pairs, scores and logs the frames. */

#include "libavfilter/filters.h"
#include "libavutil/avstring.h"
#include "libavutil/mem.h"

#include "context.h"

static int check(const S2Run* run, S2vkStatus status) {
    if (status >= 0) {
        return 0;
    }
    av_log(run->ctx, AV_LOG_ERROR, "%s\n", s2vk_session_error(run->session));
    switch (status) {
    case S2VK_ERROR_MEMORY:
        return AVERROR(ENOMEM);
    case S2VK_ERROR_IO:
        return AVERROR(EIO);
    case S2VK_ERROR_DEVICE:
        return AVERROR_EXTERNAL;
    default:
        return AVERROR(EINVAL);
    }
}

static void print_message(void* run, S2vkSeverity severity, const char* text) {
    static const int levels[] = {[S2VK_WARNING] = AV_LOG_WARNING,
                                 [S2VK_INFO] = AV_LOG_INFO,
                                 [S2VK_VERBOSE] = AV_LOG_VERBOSE};
    av_log(((S2Run*)run)->ctx, levels[severity], "%s\n", text);
}

/* The others come back as the session's error. */
static void print_note(void* run, const S2vkNote* note) {
    if (note->kind < S2VK_NOTE_NEEDS_OFFSET) {
        print_message(run, S2VK_WARNING, note->text);
    }
}

static int open_run(AVFilterContext* ctx) {
    S2Context* s = ctx->priv;
    S2Run* run = s->run = av_mallocz(sizeof(*run));
    if (!run) {
        return AVERROR(ENOMEM);
    }
    run->ctx = ctx;
    const S2vkLogSink sinks[] = {{s->log_path, s->log_format}, {s->stats_file, S2VK_LOG_STATS}};
    S2vkSessionSettings settings = ff_s2_session_settings(ctx);
    settings.sinks = sinks;
    settings.sink_count = FF_ARRAY_ELEMS(sinks);
    settings.engine.message = print_message;
    settings.note = print_note;
    settings.release = ff_s2_release;
    settings.download = ff_s2_download;
    settings.engine.message_opaque = settings.opaque = run;

    if (settings.engine.backend != S2VK_BACKEND_CPU && !settings.engine.device &&
        !settings.engine.driver) {
        run->device = ff_s2_find_vulkan_device(ctx);
    }
    return check(run, ff_s2_open_session(&settings, run->device, &run->session));
}

static int finish(S2Run* run) {
    run->stage = S2_FINISHED;
    const int ret = check(run, s2vk_session_finish(run->session));
    if (ret >= 0) {
        ff_s2_print_summary(run->ctx, s2vk_session_log(run->session));
    }
    return ret;
}

static int has_scores(const S2Run* run) {
    for (int i = 0; i < S2VK_MAX_DISTORTED; i++) {
        if (s2vk_log_count(s2vk_session_log(run->session), i) > 0) {
            return 1;
        }
    }
    return 0;
}

static av_cold void uninit(AVFilterContext* ctx) {
    S2Context* s = ctx->priv;
    S2Run* run = s->run;
    if (!run) {
        return;
    }
    if (run->stage == S2_RUNNING && run->inputs[0].frames) {
        ff_s2_note_run_cut_short();
    }
    if (run->stage == S2_RUNNING && has_scores(run)) {
        finish(run);
    }
    s2vk_session_close(run->session);
    for (int i = 0; i < S2_MAX_INPUTS; i++) {
        av_buffer_unref(&run->inputs[i].vulkan_pool);
    }
    av_buffer_unref(&run->device);
    av_freep(&s->run);
}

static int take_input(S2Run* run, unsigned input) {
    AVFilterLink* link = run->ctx->inputs[input];
    const int number = input + 1 == run->ctx->nb_inputs ? S2VK_REFERENCE : (int)input;
    AVFrame* frame = NULL;
    int ret = 0;
    while ((ret = ff_inlink_consume_frame(link, &frame)) > 0) {
        if (input == 0 && frame->pts != AV_NOPTS_VALUE) {
            run->end_pts = av_sat_add64(frame->pts, frame->duration);
        }
        S2vkFrame described;
        ret = ff_s2_hold_frame(run, input, frame, &described);
        ret = ret < 0 ? ret : check(run, s2vk_session_push(run->session, number, &described));
        if (ret < 0) {
            return ret;
        }
    }

    int status = 0;
    int64_t pts = 0;
    if (ret < 0 || !ff_inlink_acknowledge_status(link, &status, &pts)) {
        return ret;
    }
    if (input == 0 && pts != AV_NOPTS_VALUE) {
        run->end_pts = FFMAX(run->end_pts, pts);
    }
    return status == AVERROR_EOF ? check(run, s2vk_session_end(run->session, number)) : status;
}

static int step(S2Run* run) {
    AVFilterContext* ctx = run->ctx;
    int is_open = 0;
    int is_wanted = run->pace != S2VK_PACE_NORMAL;
    for (unsigned i = 0; i < ctx->nb_outputs; i++) {
        if (!ff_outlink_get_status(ctx->outputs[i])) {
            is_open = 1;
            is_wanted |= ff_outlink_frame_wanted(ctx->outputs[i]);
        }
    }
    if (!is_open) {
        run->stage = S2_FINISHED;
        return has_scores(run) ? finish(run) : 0;
    }

    int ret = 0;
    for (unsigned i = 0; i < ctx->nb_inputs && ret >= 0; i++) {
        ret = take_input(run, i);
    }
    /* One row for each request, so that a run that is cut short logs what it has put out. */
    if (ret < 0 || !is_wanted) {
        return ret;
    }
    S2vkSessionRow row;
    int needed = 0;
    const S2vkStatus status = s2vk_session_pull(run->session, run->pace, &row, &needed);
    if (status == S2VK_OK) {
        ff_filter_set_ready(ctx, 100);
        return ff_s2_send_row(ctx, &row);
    }
    if (status == S2VK_AGAIN && run->pace == S2VK_PACE_NORMAL) {
        ff_inlink_request_frame(
            ctx->inputs[needed == S2VK_REFERENCE ? ctx->nb_inputs - 1 : needed]);
    }
    /* Here rather than in uninit, so that a log that cannot be completed fails the run. */
    return status == S2VK_EMPTY ? finish(run) : check(run, status);
}

static int activate(AVFilterContext* ctx) {
    S2Run* run = ((S2Context*)ctx->priv)->run;
    int ret = run->stage == S2_FAILED ? AVERROR_EXTERNAL : 0;
    if (run->stage == S2_RUNNING) {
        ret = step(run);
    }
    if (ret < 0) {
        run->stage = S2_FAILED;
    }
    if (run->stage != S2_FINISHED) {
        return ret;
    }
    for (unsigned i = 0; i < ctx->nb_inputs; i++) {
        ff_inlink_set_status(ctx->inputs[i], AVERROR_EOF);
    }
    for (unsigned i = 0; i < ctx->nb_outputs; i++) {
        if (!ff_outlink_get_status(ctx->outputs[i])) {
            ff_outlink_set_status(ctx->outputs[i], AVERROR_EOF, run->end_pts);
        }
    }
    return 0;
}

static int configure_output(AVFilterLink* output) {
    AVFilterContext* ctx = output->src;
    const AVBufferRef* frames = ff_filter_link(ctx->inputs[0])->hw_frames_ctx;
    FilterLink* link = ff_filter_link(output);
    link->hw_frames_ctx = frames ? av_buffer_ref(frames) : NULL;
    if (frames && !link->hw_frames_ctx) {
        return AVERROR(ENOMEM);
    }
    if (((S2Context*)ctx->priv)->run) {
        return 0;
    }
    const int ret = ff_s2_check_command(ctx);
    return ret < 0 ? ret : open_run(ctx);
}

/* Opens nothing: ffmpeg also makes instances only to count their pads. */
static av_cold int init(AVFilterContext* ctx) {
    const S2vkSessionSettings* settings = &((S2Context*)ctx->priv)->settings;
    int ret = ff_s2_settle_options(ctx);
    for (int i = 0; i <= settings->distorted_count && ret >= 0; i++) {
        AVFilterPad pad = {
            .name = i < settings->distorted_count ? av_asprintf("distorted input %d", i)
                                                  : av_strdup("reference"),
            .type = AVMEDIA_TYPE_VIDEO,
        };
        ret = pad.name ? ff_append_inpad_free_name(ctx, &pad) : AVERROR(ENOMEM);
    }
    AVFilterPad map = {
        .name = "map", .type = AVMEDIA_TYPE_VIDEO, .config_props = ff_s2_configure_map};
    return ret >= 0 && settings->engine.heat_map ? ff_append_outpad(ctx, &map) : ret;
}

#ifdef FF_FILTER_HAS_DRAIN

static int is_fed_by(const AVFilterLink* link, const AVFilterContext* source) {
    for (unsigned i = 0; i < link->src->nb_inputs; i++) {
        if (is_fed_by(link->src->inputs[i], source)) {
            return 1;
        }
    }
    return link->src == source;
}

/* Frames that wait for others are kept for the next graph, unless its output has another format. */
static void drain(AVFilterContext* ctx, const AVFilterContext* source) {
    ((S2Context*)ctx->priv)->run->pace =
        is_fed_by(ctx->inputs[0], source) ? S2VK_PACE_FLUSH : S2VK_PACE_WAIT;
}

static void take_over(AVFilterContext* ctx, AVFilterContext* old) {
    S2Context* s = ctx->priv;
    FFSWAP(S2Run*, s->run, ((S2Context*)old->priv)->run);
    s->run->ctx = ctx;
    s->run->pace = S2VK_PACE_NORMAL;
    for (int i = 0; i < S2_MAX_INPUTS; i++) {
        s->run->inputs[i].restarted = 1;
    }
}

#endif /* FF_FILTER_HAS_DRAIN */

AVFILTER_DEFINE_CLASS_EXT(ssimulacra2_vk, "ssimulacra2_vk", ff_s2_options);

static const AVFilterPad outputs[] = {
    {.name = "default", .type = AVMEDIA_TYPE_VIDEO, .config_props = configure_output},
};

const FFFilter ff_vf_ssimulacra2_vk = {
    .p.name = "ssimulacra2_vk",
    .p.description = NULL_IF_CONFIG_SMALL("Calculate the SSIMULACRA 2 score against a reference."),
    .p.priv_class = &ssimulacra2_vk_class,
    .p.flags = AVFILTER_FLAG_DYNAMIC_INPUTS | AVFILTER_FLAG_DYNAMIC_OUTPUTS |
               AVFILTER_FLAG_SUPPORT_TIMELINE_INTERNAL | AVFILTER_FLAG_SLICE_THREADS |
               AVFILTER_FLAG_METADATA_ONLY | AVFILTER_FLAG_HWDEVICE,
    .flags_internal = FF_FILTER_FLAG_HWFRAME_AWARE,
    .priv_size = sizeof(S2Context),
    .init = init,
    .uninit = uninit,
    .activate = activate,
#ifdef FF_FILTER_HAS_DRAIN
    .drain = drain,
    .take_over = take_over,
#endif
    FILTER_OUTPUTS(outputs),
    FILTER_QUERY_FUNC2(ff_s2_query_formats),
};
