/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "libavutil/pixdesc.h"

#include "context.h"

/* Not other kinds of hardware frames: their decoders may have fewer than the filter holds. */
static AVFilterFormats* readable_formats(void) {
    AVFilterFormats* formats = NULL;
    for (const AVPixFmtDescriptor* descriptor = av_pix_fmt_desc_next(NULL); descriptor;
         descriptor = av_pix_fmt_desc_next(descriptor)) {
        const enum AVPixelFormat format = av_pix_fmt_desc_get_id(descriptor);
        const int readable = format == AV_PIX_FMT_VULKAN || format == AV_PIX_FMT_CUDA ||
                             format == AV_PIX_FMT_VAAPI || ff_s2_is_readable(format);
        if (readable && ff_add_format(&formats, format) < 0) {
            return NULL;
        }
    }
    return formats;
}

static int accept_anything(AVFilterFormatsConfig* link) {
    if (ff_formats_ref(readable_formats(), &link->formats) < 0 ||
        ff_formats_ref(ff_all_color_spaces(), &link->color_spaces) < 0 ||
        ff_formats_ref(ff_all_color_ranges(), &link->color_ranges) < 0 ||
        ff_formats_ref(ff_all_alpha_modes(), &link->alpha_modes) < 0) {
        return AVERROR(ENOMEM);
    }
    return 0;
}

static int pass_through(const AVFilterFormatsConfig* input, AVFilterFormatsConfig* output) {
    if (ff_formats_ref(input->formats, &output->formats) < 0 ||
        ff_formats_ref(input->color_spaces, &output->color_spaces) < 0 ||
        ff_formats_ref(input->color_ranges, &output->color_ranges) < 0 ||
        ff_formats_ref(input->alpha_modes, &output->alpha_modes) < 0) {
        return AVERROR(ENOMEM);
    }
    return 0;
}

int ff_s2_query_formats(const AVFilterContext* ctx, AVFilterFormatsConfig** inputs,
                        AVFilterFormatsConfig** outputs) {
    /* The inputs settle in a round of their own. Otherwise a later filter's format could travel up
     * through the first input, which would be converted before it is scored. */
    if (!inputs[0]->formats) {
        for (unsigned i = 0; i < ctx->nb_inputs; i++) {
            const int ret = accept_anything(inputs[i]);
            if (ret < 0) {
                return ret;
            }
        }
        return AVERROR(EAGAIN);
    }

    const int ret = pass_through(inputs[0], outputs[0]);
    if (ret < 0 || ctx->nb_outputs == 1) {
        return ret;
    }
    return ff_formats_ref(ff_make_formats_list_singleton(AV_PIX_FMT_RGB24), &outputs[1]->formats);
}
