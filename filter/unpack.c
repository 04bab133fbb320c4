/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Copies the pixel formats that the library cannot read in place to planes. */

#include <math.h>

#include "libavutil/intfloat.h"
#include "libavutil/pixdesc.h"

#include "frame_format.h"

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

void ff_s2_unpack(const AVFrame* source, AVFrame* planes, int band, int band_count) {
    const int to_float = planes->format == AV_PIX_FMT_GBRAPF32;
    const AVPixFmtDescriptor* descriptor = av_pix_fmt_desc_get(source->format);
    const uint8_t* data[4] = {source->data[0], source->data[1], source->data[2], source->data[3]};

    for (int c = 0; c < descriptor->nb_components; c++) {
        const int is_chroma = c == 1 || c == 2;
        const int width = AV_CEIL_RSHIFT(source->width, is_chroma ? descriptor->log2_chroma_w : 0);
        const int height =
            AV_CEIL_RSHIFT(source->height, is_chroma ? descriptor->log2_chroma_h : 0);
        for (int y = height * band / band_count; y < height * (band + 1) / band_count; y++) {
            void* row = planes->data[c] + (ptrdiff_t)y * planes->linesize[c];
            av_read_image_line2(row, data, source->linesize, descriptor, 0, y, c, width, 0,
                                to_float ? 4 : 2);
            if (to_float) {
                codes_to_floats(row, width, source->format, c);
            }
        }
    }
}

AVFrame* ff_s2_alloc_unpacked(const S2vkFormat* format) {
    AVFrame* planes = av_frame_alloc();
    if (!planes) {
        return NULL;
    }
    planes->format = format->is_float ? AV_PIX_FMT_GBRAPF32 : AV_PIX_FMT_GBRAP16;
    planes->width = format->width;
    planes->height = format->height;
    if (av_frame_get_buffer(planes, 0) < 0) {
        av_frame_free(&planes);
    }
    return planes;
}
