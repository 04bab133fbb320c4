/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "unpack.h"

#include <math.h>

#include "libavfilter/filters.h"
#include "libavutil/intfloat.h"
#include "libavutil/pixdesc.h"

typedef struct Unpacking {
    const AVFrame* source;
    AVFrame* planes;
    int to_float;
} Unpacking;

static float from_half(uint32_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    float magnitude = ldexpf(fraction + (exponent ? 1024 : 0), FFMAX(exponent, 1) - 25);
    if (exponent == 31) {
        magnitude = fraction ? NAN : INFINITY;
    }
    return bits & 0x8000 ? -magnitude : magnitude;
}

static void codes_to_floats(uint32_t* row, int width, enum AVPixelFormat format, int component) {
    const AVPixFmtDescriptor* descriptor = av_pix_fmt_desc_get(format);
    const int depth = descriptor->comp[component].depth;
    if (descriptor->flags & AV_PIX_FMT_FLAG_FLOAT) {
        for (int x = 0; depth == 16 && x < width; x++) {
            row[x] = av_float2int(from_half(row[x]));
        }
        return;
    }
    const double largest_code = ldexp(1, depth) - 1;
    const uint32_t inversion = format == AV_PIX_FMT_MONOWHITE;
    for (int x = 0; x < width; x++) {
        row[x] = av_float2int((row[x] ^ inversion) / largest_code);
    }
}

static int unpack_band(AVFilterContext* ctx, void* argument, int band, int band_count) {
    (void)ctx;
    const Unpacking* job = argument;
    const AVFrame* source = job->source;
    const AVPixFmtDescriptor* descriptor = av_pix_fmt_desc_get(source->format);
    const uint8_t* data[4] = {source->data[0], source->data[1], source->data[2], source->data[3]};

    for (int c = 0; c < descriptor->nb_components; c++) {
        const int is_chroma = c == 1 || c == 2;
        const int width = AV_CEIL_RSHIFT(source->width, is_chroma ? descriptor->log2_chroma_w : 0);
        const int height =
            AV_CEIL_RSHIFT(source->height, is_chroma ? descriptor->log2_chroma_h : 0);
        for (int y = height * band / band_count; y < height * (band + 1) / band_count; y++) {
            void* row = job->planes->data[c] + (ptrdiff_t)y * job->planes->linesize[c];
            av_read_image_line2(row, data, source->linesize, descriptor, 0, y, c, width, 0,
                                job->to_float ? 4 : 2);
            if (job->to_float) {
                codes_to_floats(row, width, source->format, c);
            }
        }
    }
    return 0;
}

AVFrame* ff_s2_unpack(AVFilterContext* ctx, const AVFrame* source, const S2vkFormat* format) {
    Unpacking job = {.source = source, .planes = av_frame_alloc(), .to_float = format->is_float};
    if (!job.planes) {
        return NULL;
    }
    job.planes->format = job.to_float ? AV_PIX_FMT_GBRAPF32 : AV_PIX_FMT_GBRAP16;
    job.planes->width = source->width;
    job.planes->height = source->height;
    if (av_frame_get_buffer(job.planes, 0) < 0) {
        av_frame_free(&job.planes);
        return NULL;
    }
    ff_filter_execute(ctx, unpack_band, &job, NULL, ff_filter_get_nb_threads(ctx));
    return job.planes;
}
