/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From a frame that has arrived to a picture that the session can read. */

#include "libavfilter/filters.h"
#include "libavutil/display.h"
#include "libavutil/hwcontext.h"
#include "libavutil/mem.h"
#include "libavutil/pixdesc.h"

#include "context.h"

static const char* input_name(const AVFilterContext* ctx, unsigned input) {
    if (input + 1 == ctx->nb_inputs) {
        return "the reference";
    }
    return ctx->nb_inputs == 2 ? "the distorted input"
                               : avfilter_pad_get_name(ctx->input_pads, input);
}

static void copy_cropping(AVFrame* to, const AVFrame* from) {
    to->crop_left = from->crop_left;
    to->crop_right = from->crop_right;
    to->crop_top = from->crop_top;
    to->crop_bottom = from->crop_bottom;
}

static int bring_to_host(const AVFrame* frame, AVFrame** result) {
    AVFrame* host = *result = av_frame_alloc();
    if (!host) {
        return AVERROR(ENOMEM);
    }
    host->format = ff_s2_software_format(frame);
    const int ret =
        frame->hw_frames_ctx ? av_hwframe_transfer_data(host, frame, 0) : av_frame_ref(host, frame);
    copy_cropping(host, frame);
    return ret < 0 ? ret : av_frame_apply_cropping(host, AV_FRAME_CROP_UNALIGNED);
}

static int unpack_band(AVFilterContext* ctx, void* held, int band, int band_count) {
    (void)ctx;
    ff_s2_unpack(((S2Held*)held)->host, ((S2Held*)held)->copy, band, band_count);
    return 0;
}

static int unpack(AVFilterContext* ctx, S2Held* held, const S2vkFormat* format) {
    const int ret = bring_to_host(held->frame, &held->host);
    held->copy = ret < 0 ? NULL : ff_s2_alloc_unpacked(format);
    if (!held->copy) {
        return ret < 0 ? ret : AVERROR(ENOMEM);
    }
    ff_filter_execute(ctx, unpack_band, held, NULL, ff_filter_get_nb_threads(ctx));
    av_frame_free(&held->host);
    return 0;
}

static int make_vulkan_pool(AVBufferRef* device, const AVFrame* frame, AVBufferRef** pool) {
    const AVHWFramesContext* known = *pool ? (AVHWFramesContext*)(*pool)->data : NULL;
    if (known && known->width == frame->width && known->height == frame->height &&
        known->sw_format == ff_s2_software_format(frame)) {
        return 0;
    }
    av_buffer_unref(pool);
    *pool = av_hwframe_ctx_alloc(device);
    if (!*pool) {
        return AVERROR(ENOMEM);
    }
    AVHWFramesContext* frames = (AVHWFramesContext*)(*pool)->data;
    frames->format = AV_PIX_FMT_VULKAN;
    frames->sw_format = ff_s2_software_format(frame);
    frames->width = frame->width;
    frames->height = frame->height;
    return av_hwframe_ctx_init(*pool);
}

/* Copies a CUDA frame on the GPU. Once that has failed, the input's frames are downloaded. */
static void move_to_vulkan(S2Run* run, S2Input* input, S2Held* held) {
    if (held->frame->format != AV_PIX_FMT_CUDA || !run->device || input->is_downloaded) {
        return;
    }
    held->copy = av_frame_alloc();
    if (!held->copy || make_vulkan_pool(run->device, held->frame, &input->vulkan_pool) < 0 ||
        av_hwframe_get_buffer(input->vulkan_pool, held->copy, 0) < 0 ||
        av_hwframe_transfer_data(held->copy, held->frame, 0) < 0 ||
        !ff_s2_is_on_device(held->copy, run->device)) {
        av_log(run->ctx, AV_LOG_VERBOSE, "CUDA frames are downloaded.\n");
        input->is_downloaded = 1;
        av_frame_free(&held->copy);
        return;
    }
    copy_cropping(held->copy, held->frame);
}

static int make_picture(S2Run* run, int input, S2Held* held, int in_place, S2vkFrame* described) {
    const AVFrame* frame = held->frame;
    int ret = 0;
    if (in_place) {
        move_to_vulkan(run, &run->inputs[input], held);
        AVFrame* readable = held->copy ? held->copy : held->frame;
        if (ff_s2_is_on_device(readable, run->device)) {
            const uint64_t id = (uint64_t)run->inputs[input].frames * S2_MAX_INPUTS + input + 1;
            described->picture.vulkan = held->vulkan = ff_s2_wrap_vulkan_frame(readable, id);
            return held->vulkan ? 0 : AVERROR(ENOMEM);
        }
        if (frame->hw_frames_ctx || frame->crop_left || frame->crop_top) {
            ret = bring_to_host(frame, &held->copy);
        }
    } else {
        ret = unpack(run->ctx, held, &described->format);
    }
    described->picture = ff_s2_host_picture(ret >= 0 && held->copy ? held->copy : frame);
    return ret;
}

/* ffmpeg removes the matrix from the frames that it has turned. */
static S2Orientation pending_orientation(const AVFrame* frame) {
    const AVFrameSideData* side_data = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (!side_data || side_data->size < 9 * sizeof(int32_t)) {
        return (S2Orientation){0};
    }
    const int32_t* matrix = (const int32_t*)side_data->data;
    const double angle = av_display_rotation_get(matrix);
    return (S2Orientation){
        .degrees = isnan(angle) ? 0 : ((int)lrint(angle) + 360) % 360,
        .mirrored = (int64_t)matrix[0] * matrix[4] < (int64_t)matrix[1] * matrix[3],
    };
}

static int check_orientation(S2Run* run, int input, const AVFrame* frame) {
    const S2Orientation ours = run->inputs[input].orientation = pending_orientation(frame);
    for (unsigned i = 0; i < run->ctx->nb_inputs; i++) {
        const S2Orientation theirs = run->inputs[i].orientation;
        if (run->inputs[i].frames && memcmp(&ours, &theirs, sizeof(ours)) != 0) {
            av_log(run->ctx, AV_LOG_ERROR,
                   "The inputs have different display rotations still to be applied: %d degrees%s "
                   "for %s, %d degrees%s for %s. FFmpeg rotates only frames that are decoded to "
                   "software, so decode the rotated input without -hwaccel_output_format. To "
                   "compare the frames as they are, give it -display_rotation 0.\n",
                   ours.degrees, ours.mirrored ? " and a flip" : "", input_name(run->ctx, input),
                   theirs.degrees, theirs.mirrored ? " and a flip" : "", input_name(run->ctx, i));
            return AVERROR(EINVAL);
        }
    }
    return 0;
}

static int describe(S2Run* run, int input, S2Held* held, S2vkFrame* described) {
    AVFilterContext* ctx = run->ctx;
    const S2Context* s = ctx->priv;
    const AVFrame* frame = held->frame;
    S2Input* state = &run->inputs[input];
    int ret = state->frames ? 0 : check_orientation(run, input, frame);
    if (ret < 0) {
        return ret;
    }

    const AVRational time_base = ctx->inputs[input]->time_base;
    const AVRational rate = ff_filter_link(ctx->inputs[input])->frame_rate;
    *described = (S2vkFrame){
        .timing = {frame->pts,
                   frame->duration,
                   {time_base.num, time_base.den},
                   {rate.num, rate.den},
                   state->restarted ? S2VK_RESTARTED : S2VK_CONTINUOUS},
        .unscored = ctx->is_disabled,
        .handle = held,
    };
    state->restarted = 0;

    ret = AVERROR(ENOSYS);
    if (ff_s2_is_readable(ff_s2_software_format(frame))) {
        const int* tags = input == s->settings.distorted_count ? s->reference_tags : s->tags;
        ret = make_picture(run, input, held, ff_s2_describe(frame, tags, &described->format),
                           described);
    }
    if (ret < 0) {
        av_log(ctx, AV_LOG_ERROR, "Cannot read frame %" PRId64 " of %s, in %s: %s.\n",
               state->frames, input_name(ctx, input),
               av_get_pix_fmt_name(ff_s2_software_format(frame)), av_err2str(ret));
    }
    state->frames++;
    return ret;
}

int ff_s2_hold_frame(S2Run* run, int input, AVFrame* frame, S2vkFrame* described) {
    S2Held* held = av_mallocz(sizeof(*held));
    if (!held) {
        av_frame_free(&frame);
        return AVERROR(ENOMEM);
    }
    held->frame = frame;
    const int ret = describe(run, input, held, described);
    if (ret < 0) {
        ff_s2_release(run, held);
    } else if (held->copy && input > 0) {
        av_frame_free(&held->frame);
    }
    return ret;
}

int ff_s2_download(void* run, void* handle, S2vkPicture* picture) {
    (void)run;
    S2Held* held = handle;
    const int ret = bring_to_host(held->copy ? held->copy : held->frame, &held->host);
    if (ret >= 0) {
        *picture = ff_s2_host_picture(held->host);
    }
    return ret;
}

void ff_s2_release(void* run, void* handle) {
    (void)run;
    S2Held* held = handle;
    av_frame_free(&held->frame);
    av_frame_free(&held->copy);
    av_frame_free(&held->host);
    av_free(held->vulkan);
    av_free(held);
}
