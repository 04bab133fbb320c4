/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "picture.h"

#include "libavfilter/filters.h"
#include "libavutil/avstring.h"
#include "libavutil/display.h"
#include "libavutil/hwcontext.h"
#include "libavutil/mem.h"
#include "libavutil/refstruct.h"

#include "options.h"
#include "pixel_layout.h"
#include "unpack.h"
#include "vulkan_interop.h"

static enum AVPixelFormat software_format(const AVFrame* frame) {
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

static void describe_color(const AVFrame* frame, const S2Tags* overrides, S2vkFormat* format) {
    const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(software_format(frame));
    const int is_xyz = !!(layout->flags & AV_PIX_FMT_FLAG_XYZ);
    const int is_yuvj = av_strstart(layout->name, "yuvj", NULL);
    const int matrix = frame->colorspace == AVCOL_SPC_RESERVED ? S2VK_UNTAGGED : frame->colorspace;

    format->matrix = format->model == S2VK_MODEL_YUV ? tag_or_override(matrix, overrides->matrix)
                                                     : S2VK_UNTAGGED;
    format->range =
        tag_or_override(is_yuvj ? AVCOL_RANGE_JPEG : frame->color_range, overrides->range);
    format->transfer = tag_or_override(
        is_xyz ? AVCOL_TRC_SMPTE428 : unless_reserved(frame->color_trc), overrides->transfer);
    format->primaries =
        tag_or_override(is_xyz ? AVCOL_PRI_SMPTE428 : unless_reserved(frame->color_primaries),
                        overrides->primaries);
    format->siting = (S2vkSiting)frame->chroma_location;
}

static void free_picture(AVRefStructOpaque opaque, void* object) {
    (void)opaque;
    S2Picture* picture = object;
    av_frame_free(&picture->frame);
    av_frame_free(&picture->host);
    av_freep(&picture->vulkan);
    av_freep(&picture->sketch);
}

int ff_s2_picture_create(AVFilterContext* ctx, int input, AVFrame* frame, S2Picture** result) {
    const S2Options* options = ctx->priv;
    const enum AVPixelFormat pixel_format = software_format(frame);
    if (!ff_s2_layout_is_described(pixel_format)) {
        av_log(ctx, AV_LOG_ERROR, "Cannot read the pixel format of %s, %s.\n",
               ff_s2_input_name(ctx, input), av_get_pix_fmt_name(pixel_format));
        av_frame_free(&frame);
        return AVERROR(ENOSYS);
    }
    S2Picture* picture = av_refstruct_alloc_ext(sizeof(*picture), 0, NULL, free_picture);
    if (!picture) {
        av_frame_free(&frame);
        return AVERROR(ENOMEM);
    }
    picture->frame = frame;
    picture->input = input;

    S2vkFormat* format = &picture->format;
    format->width = frame->width - (int)(frame->crop_left + frame->crop_right);
    format->height = frame->height - (int)(frame->crop_top + frame->crop_bottom);
    if (frame->sample_aspect_ratio.num != frame->sample_aspect_ratio.den &&
        frame->sample_aspect_ratio.num > 0 && frame->sample_aspect_ratio.den > 0) {
        format->aspect_num = frame->sample_aspect_ratio.num;
        format->aspect_den = frame->sample_aspect_ratio.den;
    }
    picture->in_place = ff_s2_describe_layout(pixel_format, format);
    if (frame->format == AV_PIX_FMT_PAL8) {
        format->has_alpha = palette_has_alpha(frame);
    }
    format->premultiplied = format->has_alpha && frame->alpha_mode == AVALPHA_MODE_PREMULTIPLIED;
    describe_color(frame,
                   input == options->distorted_count ? &options->reference_tags : &options->tags,
                   format);

    *result = picture;
    return 0;
}

static int bring_to_host(const AVFrame* frame, AVFrame* host) {
    int ret = 0;
    if (frame->hw_frames_ctx) {
        host->format = software_format(frame);
        ret = av_hwframe_transfer_data(host, frame, 0);
        host->crop_left = frame->crop_left;
        host->crop_right = frame->crop_right;
        host->crop_top = frame->crop_top;
        host->crop_bottom = frame->crop_bottom;
    } else {
        ret = av_frame_ref(host, frame);
    }
    return ret < 0 ? ret : av_frame_apply_cropping(host, AV_FRAME_CROP_UNALIGNED);
}

static int make_host_copy(AVFilterContext* ctx, S2Picture* picture) {
    AVFrame* host = av_frame_alloc();
    const int ret = host ? bring_to_host(picture->frame, host) : AVERROR(ENOMEM);
    if (ret < 0) {
        av_log(ctx, AV_LOG_ERROR, "Cannot read frame %" PRId64 " of %s: %s.\n", picture->number,
               ff_s2_input_name(ctx, picture->input), av_err2str(ret));
        av_frame_free(&host);
        return ret;
    }
    if (picture->in_place) {
        picture->host = host;
        return 0;
    }
    picture->host = ff_s2_unpack(ctx, host, &picture->format);
    av_frame_free(&host);
    return picture->host ? 0 : AVERROR(ENOMEM);
}

int ff_s2_picture_view(AVFilterContext* ctx, S2Picture* picture, const AVBufferRef* device,
                       S2vkPicture* view) {
    *view = (S2vkPicture){0};
    const AVFrame* frame = picture->frame;
    if (picture->in_place && ff_s2_is_on_device(frame, device)) {
        if (!picture->vulkan) {
            const uint64_t id = (uint64_t)picture->number * S2_MAX_INPUTS + picture->input + 1;
            picture->vulkan = ff_s2_wrap_vulkan_frame(picture->frame, id);
        }
        view->vulkan = picture->vulkan;
        return view->vulkan ? 0 : AVERROR(ENOMEM);
    }

    if (frame->hw_frames_ctx || frame->crop_left || frame->crop_top || !picture->in_place) {
        const int ret = picture->host ? 0 : make_host_copy(ctx, picture);
        if (ret < 0) {
            return ret;
        }
        frame = picture->host;
    }
    for (int i = 0; i < S2VK_MAX_PLANES; i++) {
        view->planes[i] = frame->data[i];
        view->strides[i] = frame->linesize[i];
    }
    return 0;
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

int ff_s2_picture_pass_on(AVFilterContext* ctx, S2Picture* picture) {
    AVFilterLink* output = ctx->outputs[0];
    AVBufferRef* pool = ff_filter_link(output)->hw_frames_ctx;
    AVFrame* frame = picture->frame;
    if (!pool || frame->hw_frames_ctx->data == pool->data) {
        picture->frame = NULL;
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

typedef struct Orientation {
    int degrees; /* counterclockwise, as ffprobe and -display_rotation give it */
    int mirrored;
} Orientation;

/* ffmpeg removes the matrix from the frames that it has turned. */
static Orientation pending_orientation(const AVFrame* frame) {
    const AVFrameSideData* side_data = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (!side_data || side_data->size < 9 * sizeof(int32_t)) {
        return (Orientation){0};
    }
    const int32_t* matrix = (const int32_t*)side_data->data;
    const double angle = av_display_rotation_get(matrix);
    return (Orientation){
        .degrees = isnan(angle) ? 0 : ((int)lrint(angle) + 360) % 360,
        .mirrored = (int64_t)matrix[0] * matrix[4] < (int64_t)matrix[1] * matrix[3],
    };
}

static int check_orientation(AVFilterContext* ctx, const S2Picture* distorted,
                             const S2Picture* reference) {
    const Orientation ours = pending_orientation(distorted->frame);
    const Orientation theirs = pending_orientation(reference->frame);
    if (ours.degrees == theirs.degrees && ours.mirrored == theirs.mirrored) {
        return 0;
    }
    av_log(
        ctx, AV_LOG_ERROR,
        "The inputs have different display rotations still to be applied: %d degrees%s for %s, "
        "%d degrees%s for the reference. FFmpeg rotates only frames that are decoded to software, "
        "so decode the rotated input without -hwaccel_output_format. To compare the frames as "
        "they are, give it -display_rotation 0.\n",
        ours.degrees, ours.mirrored ? " and a flip" : "", ff_s2_input_name(ctx, distorted->input),
        theirs.degrees, theirs.mirrored ? " and a flip" : "");
    return AVERROR(EINVAL);
}

int ff_s2_check_orientations(AVFilterContext* ctx, const S2Group* group) {
    int ret = 0;
    for (int i = 0; i < S2VK_MAX_DISTORTED && ret >= 0; i++) {
        ret =
            group->distorted[i] ? check_orientation(ctx, group->distorted[i], group->reference) : 0;
    }
    return ret;
}

void ff_s2_group_release(S2Group* group) {
    av_refstruct_unref(&group->reference);
    for (int i = 0; i < S2VK_MAX_DISTORTED; i++) {
        av_refstruct_unref(&group->distorted[i]);
    }
}
