/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "heat_map.h"

#include "libavfilter/filters.h"
#include "libavfilter/video.h"

enum { MAP_OUTPUT = 1, PIXEL_BYTES = 3 };

void ff_s2_heat_map_configure(AVFilterLink* output) {
    const AVFilterContext* ctx = output->src;
    const AVFilterLink* reference = ctx->inputs[ctx->nb_inputs - 1];
    output->w = reference->w;
    output->h = reference->h;
    output->sample_aspect_ratio = reference->sample_aspect_ratio;
    /* FFmpeg has copied the first input's HDR metadata and ICC profile. */
    av_frame_side_data_remove_by_props(&output->side_data, &output->nb_side_data,
                                       AV_SIDE_DATA_PROP_COLOR_DEPENDENT);
}

AVFrame* ff_s2_heat_map_alloc(AVFilterContext* ctx, const S2vkFormat* reference) {
    return ff_default_get_video_buffer(ctx->outputs[MAP_OUTPUT], reference->width,
                                       reference->height);
}

/* A link has one size, but the reference may have changed its own, or be a cropped Vulkan frame. */
static AVFrame* fit_to_link(AVFilterLink* output, AVFrame* map) {
    if (map->width == output->w && map->height == output->h) {
        return map;
    }
    AVFrame* fitted = ff_get_video_buffer(output, output->w, output->h);
    for (int y = 0; fitted && y < output->h; y++) {
        const uint8_t* from =
            map->data[0] + (ptrdiff_t)y * map->height / output->h * map->linesize[0];
        uint8_t* to = fitted->data[0] + (ptrdiff_t)y * fitted->linesize[0];
        for (ptrdiff_t x = 0; x < output->w; x++) {
            memcpy(to + x * PIXEL_BYTES, from + x * map->width / output->w * PIXEL_BYTES,
                   PIXEL_BYTES);
        }
    }
    av_frame_free(&map);
    return fitted;
}

int ff_s2_heat_map_send(AVFilterContext* ctx, AVFrame* map, const AVFrame* scored) {
    AVFilterLink* output = ctx->outputs[MAP_OUTPUT];
    map = fit_to_link(output, map);
    if (!map || av_dict_copy(&map->metadata, scored->metadata, 0) < 0) {
        av_frame_free(&map);
        return AVERROR(ENOMEM);
    }
    map->pts = scored->pts;
    map->duration = scored->duration;
    map->color_trc = AVCOL_TRC_IEC61966_2_1;
    map->color_primaries = AVCOL_PRI_BT709;
    return ff_filter_frame(output, map);
}
