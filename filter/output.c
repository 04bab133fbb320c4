/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What leaves the filter: the first input's frames with their metadata, heat maps, the summary. */

#include "libavfilter/filters.h"
#include "libavfilter/video.h"
#include "libavutil/avstring.h"
#include "libavutil/bprint.h"
#include "libavutil/hwcontext.h"

#include "context.h"

enum { MAP_OUTPUT = 1, MAP_PIXEL_BYTES = 3 };

typedef struct Text {
    char chars[64];
} Text;

/* With a point, whatever the locale of the program that hosts the filter. */
static Text decimal(double value, int places) {
    Text local;
    const int length = snprintf(local.chars, sizeof(local.chars), "%.*f", places, value);
    if (!isfinite(value) || length >= (int)sizeof(local.chars)) {
        return local;
    }
    Text text;
    snprintf(text.chars, sizeof(text.chars), "%.*s.%s", (int)strspn(local.chars, "-0123456789"),
             local.chars, local.chars + length - places);
    return text;
}

static int add_metadata(AVFrame* frame, int input, const S2vkScore* score) {
    const struct {
        const char* name;
        double value;
    } entries[] = {
        {"score", score->score},
        {"structure", score->structure},
        {"artifact", score->artifact},
        {"detail_loss", score->detail_loss},
    };
    for (size_t i = 0; i < FF_ARRAY_ELEMS(entries); i++) {
        char key[64] = "lavfi.ssimulacra2.";
        if (input > 0) {
            av_strlcatf(key, sizeof(key), "%d.", input);
        }
        av_strlcat(key, entries[i].name, sizeof(key));
        const Text value = decimal(entries[i].value, 6);
        const int ret = av_dict_set(&frame->metadata, key, value.chars, 0);
        if (ret < 0) {
            return ret;
        }
    }
    return 0;
}

int ff_s2_configure_map(AVFilterLink* output) {
    const AVFilterContext* ctx = output->src;
    const AVFilterLink* reference = ctx->inputs[ctx->nb_inputs - 1];
    output->w = reference->w;
    output->h = reference->h;
    output->sample_aspect_ratio = reference->sample_aspect_ratio;
    /* FFmpeg has copied the first input's HDR metadata and ICC profile. */
    av_frame_side_data_remove_by_props(&output->side_data, &output->nb_side_data,
                                       AV_SIDE_DATA_PROP_COLOR_DEPENDENT);
    return 0;
}

/* A link has one size, but the reference may have changed its own, or be a cropped Vulkan frame. */
static int send_map(AVFilterLink* output, const S2vkSessionRow* row, const AVFrame* scored) {
    AVFrame* map = ff_get_video_buffer(output, output->w, output->h);
    if (!map || av_dict_copy(&map->metadata, scored->metadata, 0) < 0) {
        av_frame_free(&map);
        return AVERROR(ENOMEM);
    }
    const ptrdiff_t width = row->heat_map_width;
    for (ptrdiff_t y = 0; y < output->h; y++) {
        const uint8_t* from =
            row->heat_map + y * row->heat_map_height / output->h * width * MAP_PIXEL_BYTES;
        uint8_t* to = map->data[0] + y * map->linesize[0];
        memcpy(to, from, FFMIN(width, output->w) * MAP_PIXEL_BYTES);
        for (ptrdiff_t x = 0; width != output->w && x < output->w; x++) {
            memcpy(to + x * MAP_PIXEL_BYTES, from + x * width / output->w * MAP_PIXEL_BYTES,
                   MAP_PIXEL_BYTES);
        }
    }
    map->pts = scored->pts;
    map->duration = scored->duration;
    map->color_trc = AVCOL_TRC_IEC61966_2_1;
    map->color_primaries = AVCOL_PRI_BT709;
    return ff_filter_frame(output, map);
}

static int copy_to_pool(const AVFrame* frame, AVBufferRef* pool, AVFrame* copy) {
    AVFrame* host = av_frame_alloc();
    int ret = host ? av_hwframe_transfer_data(host, frame, 0) : AVERROR(ENOMEM);
    ret = ret < 0 ? ret : av_hwframe_get_buffer(pool, copy, 0);
    ret = ret < 0 ? ret : av_hwframe_transfer_data(copy, host, 0);
    av_frame_free(&host);
    copy->width = frame->width;
    copy->height = frame->height;
    return ret < 0 ? ret : av_frame_copy_props(copy, frame);
}

static int pass_on(AVFilterLink* output, S2Held* held) {
    AVBufferRef* pool = ff_filter_link(output)->hw_frames_ctx;
    AVFrame* frame = held->frame;
    if (!pool || frame->hw_frames_ctx->data == pool->data) {
        held->frame = NULL;
        return ff_filter_frame(output, frame);
    }

    /* A frame that was uploaded before the graph was rebuilt: later filters take only the new
     * pool's. */
    AVFrame* copy = av_frame_alloc();
    const int ret = copy ? copy_to_pool(frame, pool, copy) : AVERROR(ENOMEM);
    if (ret < 0) {
        av_frame_free(&copy);
        return ret;
    }
    return ff_filter_frame(output, copy);
}

int ff_s2_send_row(AVFilterContext* ctx, const S2vkSessionRow* row) {
    S2Held* first = row->handles[0];
    int ret = 0;
    for (unsigned i = 0; first && i + 1 < ctx->nb_inputs && ret >= 0; i++) {
        const S2vkScore* score = &row->row.pairs[i].score;
        ret = score->scored ? add_metadata(first->frame, i, score) : 0;
    }
    if (first && ret >= 0 && row->heat_map && !ff_outlink_get_status(ctx->outputs[MAP_OUTPUT])) {
        ret = send_map(ctx->outputs[MAP_OUTPUT], row, first->frame);
    }
    if (first && ret >= 0 && !ff_outlink_get_status(ctx->outputs[0])) {
        ret = pass_on(ctx->outputs[0], first);
    }
    return ret;
}

static void print_spread(AVFilterContext* ctx, const char* label, S2vkLog* log, int input) {
    static const char* const spread[] = {"min", "p5", "median", "p95", "max", "stddev"};
    AVBPrint line;
    av_bprint_init(&line, 0, AV_BPRINT_SIZE_AUTOMATIC);
    for (size_t i = 0; i < FF_ARRAY_ELEMS(spread); i++) {
        const Text value = decimal(s2vk_log_statistic(log, input, spread[i]), 2);
        av_bprintf(&line, "%s %s %s", i ? "," : "", spread[i], value.chars);
    }
    av_log(ctx, AV_LOG_INFO, "%sSpread of %" PRId64 " frames:%s\n", label,
           s2vk_log_count(log, input), line.str);

    av_bprint_clear(&line);
    S2vkWorstFrame worst[S2VK_WORST_FRAMES];
    const int count = s2vk_log_worst(log, input, worst);
    for (int i = 0; i < count; i++) {
        const Text time = decimal(worst[i].time, 3);
        const Text score = decimal(worst[i].score, 2);
        av_bprintf(&line, "%s %" PRId64 " at %s s (%s)", i ? "," : "", worst[i].frame, time.chars,
                   score.chars);
    }
    av_log(ctx, AV_LOG_INFO, "%sWorst frames:%s\n", label, line.str);
}

static void print_score(AVFilterContext* ctx, const char* label, S2vkLog* log, int input) {
    const S2Context* s = ctx->priv;
    const int64_t count = s2vk_log_count(log, input);
    if (!count) {
        const S2vkSegment window = s->settings.window;
        av_log(ctx, window.first > 0 || window.end > 0 ? AV_LOG_INFO : AV_LOG_WARNING,
               "%sNo frames were scored%s.\n", label,
               s->settings.sync == S2VK_SYNC_PTS ? "; sync=pts needs timestamps that overlap" : "");
        return;
    }
    if (count > 1) {
        print_spread(ctx, label, log, input);
    }
    const double pooled = s2vk_log_statistic(log, input, s->pool);
    if (isnan(pooled)) {
        av_log(ctx, AV_LOG_WARNING, "%sThe %s is undefined, since some scores are not positive.\n",
               label, s->pool);
        return;
    }
    const Text score = decimal(pooled, 6);
    av_log(ctx, AV_LOG_INFO, "%sSSIMULACRA2 score: %s\n", label, score.chars);
}

void ff_s2_print_summary(AVFilterContext* ctx, S2vkLog* log) {
    for (unsigned i = 0; i + 1 < ctx->nb_inputs; i++) {
        char label[32] = "";
        if (ctx->nb_inputs > 2) {
            snprintf(label, sizeof(label), "input %u: ", i);
        }
        print_score(ctx, label, log, i);
    }
}
