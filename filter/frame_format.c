/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame_format.h"

#include "libavutil/avstring.h"
#include "libavutil/dovi_meta.h"
#include "libavutil/hwcontext.h"
#include "libavutil/parseutils.h"
#include "libavutil/pixdesc.h"

enum { ALPHA_COMPONENT = 3 };

int ff_s2_is_readable(enum AVPixelFormat pixel_format) {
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

static int describe_layout(enum AVPixelFormat pixel_format, S2vkFormat* format) {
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

enum AVPixelFormat ff_s2_software_format(const AVFrame* frame) {
    return frame->hw_frames_ctx ? ((AVHWFramesContext*)frame->hw_frames_ctx->data)->sw_format
                                : frame->format;
}

/* FFmpeg flags every palette as having alpha, which would change how the other input's is blended.
 */
static int palette_has_alpha(const AVFrame* frame) {
    const uint32_t* palette = (const uint32_t*)frame->data[1];
    for (int i = 0; i < AVPALETTE_COUNT; i++) {
        if (palette[i] >> 24 != 0xff) {
            return 1;
        }
    }
    return 0;
}

static int tag_or_override(int tag, int override) {
    return override >= 0 ? override : tag;
}

/* Files in the wild use the two reserved code points for "unknown". */
static int unless_reserved(int tag) {
    return tag == AVCOL_PRI_RESERVED0 || tag == AVCOL_PRI_RESERVED ? S2VK_UNTAGGED : tag;
}

/* Dolby Vision's profiles 5 and 10.0 seldom have the tag that says their samples are not YUV. */
static int matrix_of(const AVFrame* frame) {
    const AVFrameSideData* dolby = av_frame_get_side_data(frame, AV_FRAME_DATA_DOVI_METADATA);
    const AVDOVIRpuDataHeader* header =
        dolby ? av_dovi_get_header((const AVDOVIMetadata*)dolby->data) : NULL;
    if (header && header->vdr_rpu_profile == 0 && header->bl_video_full_range_flag) {
        return AVCOL_SPC_IPT_C2;
    }
    return frame->colorspace == AVCOL_SPC_RESERVED ? S2VK_UNTAGGED : frame->colorspace;
}

static const S2vkProfile* profile_of(const AVFrame* frame, const S2vkFormat* format) {
    /* Players go by a video's tags, and its encodes keep only those. */
    const int is_tagged = format->transfer != S2VK_UNTAGGED;
    const AVFrameSideData* icc = av_frame_get_side_data(frame, AV_FRAME_DATA_ICC_PROFILE);
    if (icc && !(is_tagged && format->model == S2VK_MODEL_YUV)) {
        return s2vk_icc_profile(icc->data, icc->size);
    }
    /* The PNG decoder gives gAMA as text, and takes a power of 2.6 for the cinema's curve. */
    const AVDictionaryEntry* text = av_dict_get(frame->metadata, "gamma", NULL, 0);
    AVRational gamma;
    if (text && (!is_tagged || frame->color_trc == AVCOL_TRC_SMPTE428) &&
        av_parse_ratio_quiet(&gamma, text->value, INT_MAX) >= 0 && gamma.num > 0 && gamma.den > 0) {
        return s2vk_gamma_profile(av_q2d(av_inv_q(gamma)), format->primaries);
    }
    return NULL;
}

static void describe_color(const AVFrame* frame, const int* overrides, S2vkFormat* format) {
    const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(ff_s2_software_format(frame));
    const int is_xyz = !!(layout->flags & AV_PIX_FMT_FLAG_XYZ);
    const int is_yuvj = av_strstart(layout->name, "yuvj", NULL);
    const int matrix = matrix_of(frame);

    format->matrix = format->model == S2VK_MODEL_YUV ? tag_or_override(matrix, overrides[S2_MATRIX])
                                                     : S2VK_UNTAGGED;
    format->range =
        tag_or_override(is_yuvj ? AVCOL_RANGE_JPEG : frame->color_range, overrides[S2_RANGE]);
    format->transfer = tag_or_override(
        is_xyz ? AVCOL_TRC_SMPTE428 : unless_reserved(frame->color_trc), overrides[S2_TRANSFER]);
    format->primaries =
        tag_or_override(is_xyz ? AVCOL_PRI_SMPTE428 : unless_reserved(frame->color_primaries),
                        overrides[S2_PRIMARIES]);
    format->siting = (S2vkSiting)frame->chroma_location;
    if (!is_xyz && overrides[S2_TRANSFER] < 0 && overrides[S2_PRIMARIES] < 0) {
        format->profile = profile_of(frame, format);
    }
}

int ff_s2_describe(const AVFrame* frame, const int overrides[S2_TAG_COUNT], S2vkFormat* format) {
    *format = (S2vkFormat){0};
    format->width = frame->width - (int)(frame->crop_left + frame->crop_right);
    format->height = frame->height - (int)(frame->crop_top + frame->crop_bottom);
    if (frame->sample_aspect_ratio.num != frame->sample_aspect_ratio.den &&
        frame->sample_aspect_ratio.num > 0 && frame->sample_aspect_ratio.den > 0) {
        format->aspect_num = frame->sample_aspect_ratio.num;
        format->aspect_den = frame->sample_aspect_ratio.den;
    }
    const int in_place = describe_layout(ff_s2_software_format(frame), format);
    if (frame->format == AV_PIX_FMT_PAL8) {
        format->has_alpha = palette_has_alpha(frame);
    }
    format->premultiplied = format->has_alpha && frame->alpha_mode == AVALPHA_MODE_PREMULTIPLIED;
    format->interlaced = !!(frame->flags & AV_FRAME_FLAG_INTERLACED);
    describe_color(frame, overrides, format);
    return in_place;
}

S2vkPicture ff_s2_host_picture(const AVFrame* frame) {
    S2vkPicture picture = {0};
    for (int i = 0; i < S2VK_MAX_PLANES; i++) {
        picture.planes[i] = frame->data[i];
        picture.strides[i] = frame->linesize[i];
    }
    return picture;
}
