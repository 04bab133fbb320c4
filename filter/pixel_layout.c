/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pixel_layout.h"

#include "libavutil/common.h"

enum { ALPHA_COMPONENT = 3 };

int ff_s2_layout_is_described(enum AVPixelFormat pixel_format) {
    const AVPixFmtDescriptor* descriptor = av_pix_fmt_desc_get(pixel_format);
    /* The luma of uyyvyy411 has no constant step, and rgb4 and bgr4 are never produced. */
    return descriptor && descriptor->nb_components &&
           !(descriptor->flags & (AV_PIX_FMT_FLAG_HWACCEL | AV_PIX_FMT_FLAG_BAYER)) &&
           pixel_format != AV_PIX_FMT_UYYVYY411 && pixel_format != AV_PIX_FMT_RGB4 &&
           pixel_format != AV_PIX_FMT_BGR4;
}

static S2vkColorModel model_of(const AVPixFmtDescriptor* descriptor) {
    if (descriptor->flags & AV_PIX_FMT_FLAG_PAL) {
        return S2VK_MODEL_PALETTE;
    }
    if (descriptor->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_XYZ)) {
        return S2VK_MODEL_RGB;
    }
    return descriptor->nb_components < 3 ? S2VK_MODEL_GRAY : S2VK_MODEL_YUV;
}

static int has_one_depth(const AVPixFmtDescriptor* descriptor) {
    for (int i = 1; i < descriptor->nb_components; i++) {
        if (descriptor->comp[i].depth != descriptor->comp[0].depth) {
            return 0;
        }
    }
    return 1;
}

/* FFmpeg counts from the byte that holds a sample's lowest bit, the library from an aligned word.
 */
static S2vkComponent in_aligned_word(const AVComponentDescriptor* component) {
    const int first_bit = component->offset * 8 + component->shift;
    int word_bits = 8;
    while (first_bit % word_bits + component->depth > word_bits) {
        word_bits *= 2;
    }
    return (S2vkComponent){
        .plane = component->plane,
        .step = component->step,
        .offset = first_bit / word_bits * (word_bits / 8),
        .shift = first_bit % word_bits,
        .depth = component->depth,
    };
}

int ff_s2_describe_layout(enum AVPixelFormat pixel_format, S2vkFormat* format) {
    const AVPixFmtDescriptor* descriptor = av_pix_fmt_desc_get(pixel_format);
    const int depth = descriptor->comp[0].depth;
    const int stored_as_float = !!(descriptor->flags & AV_PIX_FMT_FLAG_FLOAT);
    const int plain_integers =
        !stored_as_float && has_one_depth(descriptor) && depth >= 8 && depth <= 16;
    const int in_place = !(descriptor->flags & (AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_BITSTREAM)) &&
                         (plain_integers || (stored_as_float && depth == 32));

    format->model = model_of(descriptor);
    format->is_float = !plain_integers;
    format->has_alpha = !!(descriptor->flags & AV_PIX_FMT_FLAG_ALPHA);
    format->log2_chroma_width = descriptor->log2_chroma_w;
    format->log2_chroma_height = descriptor->log2_chroma_h;

    for (int i = 0; i < descriptor->nb_components; i++) {
        const S2vkComponent unpacked = {
            .plane = i,
            .step = plain_integers ? 2 : 4,
            .depth = plain_integers ? depth : 32,
        };
        const int is_gray_alpha = descriptor->nb_components == 2 && i == 1;
        format->components[is_gray_alpha ? ALPHA_COMPONENT : i] =
            in_place ? in_aligned_word(&descriptor->comp[i]) : unpacked;
    }
    return in_place;
}
