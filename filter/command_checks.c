/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ffmpeg command tells a filter nothing of itself, but names each source after its stream. */

#include "libavfilter/filters.h"
#include "libavutil/avstring.h"

#include "context.h"

/* An ffmpeg that cannot drain a graph rebuilds it on the same thread, with no word to it. */
static _Thread_local int run_was_cut_short;

void ff_s2_note_run_cut_short(void) {
    run_was_cut_short = 1;
}

/* "0:1" for a file's stream, "dec0" for a loopback decoder; NULL for any other filter. */
static const char* stream_name(const AVFilterContext* source) {
    static const char marker[] = " input from stream ";
    const char* found = source->name ? strstr(source->name, marker) : NULL;
    return found ? found + strlen(marker) : NULL;
}

static int is_fed_by_a_graph(const AVFilterContext* filter) {
    for (unsigned i = 0; i < filter->nb_inputs; i++) {
        if (is_fed_by_a_graph(filter->inputs[i]->src)) {
            return 1;
        }
    }
    const char* name = stream_name(filter);
    return name && !av_isdigit(*name) && !av_strstart(name, "dec", NULL);
}

typedef struct Stream {
    long file; /* -1 unless the pad is fed by a file, through no filter of the user's */
    long index;
} Stream;

static Stream stream_of(const AVFilterLink* link) {
    while (link->src->nb_inputs == 1 && !av_strstart(link->src->name, "Parsed_", NULL) &&
           !strchr(link->src->name, '@')) {
        link = link->src->inputs[0];
    }
    const char* name = stream_name(link->src);
    char* colon = NULL;
    const long file = name ? strtol(name, &colon, 10) : -1;
    return colon && *colon == ':' ? (Stream){file, strtol(colon + 1, NULL, 10)} : (Stream){-1, -1};
}

/* Pads without labels take the first file's video streams in turn, a cover picture too. */
static int check_streams(AVFilterContext* ctx) {
    for (unsigned i = 1; i < ctx->nb_inputs; i++) {
        const Stream earlier = stream_of(ctx->inputs[i - 1]);
        const Stream later = stream_of(ctx->inputs[i]);
        const AVRational rate = ff_filter_link(ctx->inputs[i])->frame_rate;
        const int is_cover = rate.num <= 0 || rate.num >= 90000LL * rate.den;
        if (later.file >= 0 && later.file == earlier.file && later.index > earlier.index &&
            (i + 1 == ctx->nb_inputs || is_cover)) {
            av_log(ctx, AV_LOG_ERROR,
                   "Two inputs are streams %ld and %ld of file %ld, as happens where a file has a "
                   "cover or several renditions and the inputs have no labels. Label them: "
                   "[0:v][1:v]ssimulacra2_vk. If these streams are meant, add same_file=1.\n",
                   earlier.index, later.index, later.file);
            return AVERROR(EINVAL);
        }
    }
    return 0;
}

static int is_run_by_the_command(const AVFilterGraph* graph) {
    for (unsigned i = 0; i < graph->nb_filters; i++) {
        if (stream_name(graph->filters[i])) {
            return 1;
        }
    }
    return 0;
}

#ifndef FF_GRAPHS_FORWARD_EOF
#define FF_GRAPHS_FORWARD_EOF 0
#endif

int ff_s2_check_command(AVFilterContext* ctx) {
    if (run_was_cut_short && is_run_by_the_command(ctx->graph)) {
        av_log(ctx, AV_LOG_ERROR,
               "An input changed mid-stream, and this ffmpeg has rebuilt the filter graph without "
               "draining it, which loses frames. Put -reinit_filter 0 before each -i.\n");
        return AVERROR(ENOSYS);
    }
    if (!FF_GRAPHS_FORWARD_EOF && is_fed_by_a_graph(ctx)) {
        av_log(ctx, AV_LOG_ERROR,
               "An input comes from another filter graph, whose end this ffmpeg does not pass on, "
               "which loses frames. Join the graphs with ';' in one -filter_complex.\n");
        return AVERROR(ENOSYS);
    }
    return ((const S2Context*)ctx->priv)->same_file ? 0 : check_streams(ctx);
}
