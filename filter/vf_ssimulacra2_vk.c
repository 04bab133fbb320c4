/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ssimulacra2_vk filter as FFmpeg sees it. */

#include "libavfilter/filters.h"
#include "libavutil/avstring.h"
#include "libavutil/mem.h"

#include "heat_map.h"
#include "link_formats.h"
#include "options.h"
#include "session.h"

/* An ffmpeg without the drain patch rebuilds its graph on the same thread, with no word to it. */
static _Thread_local int session_was_cut_short;

static int is_run_by_ffmpeg_command(const AVFilterGraph* graph) {
    for (unsigned i = 0; i < graph->nb_filters; i++) {
        const char* name = graph->filters[i]->name;
        if (name && strstr(name, " input from stream ")) {
            return 1;
        }
    }
    return 0;
}

static int open_session(AVFilterContext* ctx) {
    S2Options* options = ctx->priv;
    if (options->session) {
        return 0;
    }
    if (session_was_cut_short && is_run_by_ffmpeg_command(ctx->graph)) {
        av_log(ctx, AV_LOG_ERROR,
               "An input changed mid-stream, and this ffmpeg has rebuilt the filter graph without "
               "draining it, which loses frames. Put -reinit_filter 0 before each -i.\n");
        return AVERROR(ENOSYS);
    }
    return ff_s2_session_open(ctx, &options->session);
}

static int configure_output(AVFilterLink* output) {
    const AVBufferRef* frames = ff_filter_link(output->src->inputs[0])->hw_frames_ctx;
    FilterLink* link = ff_filter_link(output);
    link->hw_frames_ctx = frames ? av_buffer_ref(frames) : NULL;
    if (frames && !link->hw_frames_ctx) {
        return AVERROR(ENOMEM);
    }
    return open_session(output->src);
}

static int configure_map_output(AVFilterLink* output) {
    ff_s2_heat_map_configure(output);
    return 0;
}

static int add_pads(AVFilterContext* ctx) {
    const S2Options* options = ctx->priv;
    for (int i = 0; i <= options->distorted_count; i++) {
        AVFilterPad pad = {
            .name = i < options->distorted_count ? av_asprintf("distorted input %d", i)
                                                 : av_strdup("reference"),
            .type = AVMEDIA_TYPE_VIDEO,
        };
        const int ret = pad.name ? ff_append_inpad_free_name(ctx, &pad) : AVERROR(ENOMEM);
        if (ret < 0) {
            return ret;
        }
    }
    AVFilterPad map = {
        .name = "map", .type = AVMEDIA_TYPE_VIDEO, .config_props = configure_map_output};
    return options->map ? ff_append_outpad(ctx, &map) : 0;
}

/* Opens nothing: ffmpeg also makes instances only to count their pads. */
static av_cold int init(AVFilterContext* ctx) {
    const int ret = ff_s2_settle_options(ctx);
    return ret < 0 ? ret : add_pads(ctx);
}

static av_cold void uninit(AVFilterContext* ctx) {
    S2Options* options = ctx->priv;
    session_was_cut_short |= ff_s2_session_close(ctx, &options->session);
}

static int activate(AVFilterContext* ctx) {
    return ff_s2_session_activate(ctx, ((S2Options*)ctx->priv)->session);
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

static void drain(AVFilterContext* ctx, const AVFilterContext* source) {
    ff_s2_session_drain(((S2Options*)ctx->priv)->session, is_fed_by(ctx->inputs[0], source));
}

static void take_over(AVFilterContext* ctx, AVFilterContext* old) {
    S2Options* options = ctx->priv;
    FFSWAP(S2Session*, options->session, ((S2Options*)old->priv)->session);
    ff_s2_session_move(ctx, options->session);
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
    .priv_size = sizeof(S2Options),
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
