/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scorer.h"

#include "libavfilter/filters.h"
#include "libavutil/mem.h"

#include "heat_map.h"
#include "options.h"
#include "vulkan_interop.h"

/* Frames without a score wait behind those in flight; this bounds how many. */
enum { EXTRA_JOBS = 16 };

int ff_s2_error_code(S2vkStatus status) {
    switch (status) {
    case S2VK_ERROR_INVALID:
    case S2VK_ERROR_UNSUPPORTED:
        return AVERROR(EINVAL);
    case S2VK_ERROR_MEMORY:
        return AVERROR(ENOMEM);
    case S2VK_ERROR_IO:
        return AVERROR(EIO);
    default:
        return AVERROR_EXTERNAL;
    }
}

static int check(AVFilterContext* ctx, const S2Scorer* scorer, S2vkStatus status) {
    if (status < 0) {
        av_log(ctx, AV_LOG_ERROR, "%s\n", s2vk_error(scorer->engine));
        return ff_s2_error_code(status);
    }
    return status == S2VK_OK ? 0 : AVERROR(EAGAIN);
}

static void print_message(void* opaque, S2vkSeverity severity, const char* text) {
    static const int levels[] = {[S2VK_WARNING] = AV_LOG_WARNING,
                                 [S2VK_INFO] = AV_LOG_INFO,
                                 [S2VK_VERBOSE] = AV_LOG_VERBOSE};
    av_log(((S2Scorer*)opaque)->ctx, levels[severity], "%s\n", text);
}

int ff_s2_scorer_init(AVFilterContext* ctx, S2Scorer* scorer) {
    const S2Options* options = ctx->priv;
    scorer->ctx = ctx;
    scorer->jobs = av_fifo_alloc2(EXTRA_JOBS, sizeof(S2Job), 0);
    if (!scorer->jobs) {
        return AVERROR(ENOMEM);
    }
    const int may_borrow =
        options->backend != S2VK_BACKEND_CPU && !options->device && !options->driver;
    const AVBufferRef* device = may_borrow ? ff_s2_find_vulkan_device(ctx) : NULL;
    scorer->device = device ? av_buffer_ref(device) : NULL;
    if (device && !scorer->device) {
        return AVERROR(ENOMEM);
    }

    S2vkSettings settings = s2vk_default_settings();
    settings.backend = options->backend;
    settings.xyb = options->xyb;
    settings.mode = options->mode;
    settings.chroma = options->chroma;
    settings.threads = options->threads ? options->threads : ff_filter_get_nb_threads(ctx);
    settings.heat_map = options->map;
    settings.device = options->device;
    settings.driver = options->driver;
    settings.message = print_message;
    settings.message_opaque = scorer;
    return check(ctx, scorer, ff_s2_create_engine(settings, scorer->device, &scorer->engine));
}

void ff_s2_job_release(S2Job* job) {
    ff_s2_group_release(&job->group);
    av_frame_free(&job->heat_map);
}

void ff_s2_scorer_uninit(S2Scorer* scorer) {
    /* First, since it may still be reading the jobs' frames. */
    s2vk_destroy(scorer->engine);
    S2Job job;
    while (scorer->jobs && av_fifo_read(scorer->jobs, &job, 1) >= 0) {
        ff_s2_job_release(&job);
    }
    av_fifo_freep2(&scorer->jobs);
    av_buffer_unref(&scorer->device);
}

static const S2vkFormat* configured_format(const S2Scorer* scorer, int input) {
    const S2vkInputs* inputs = &scorer->inputs;
    return input == inputs->distorted_count ? &inputs->reference : &inputs->distorted[input];
}

static int has_configured_format(const S2Scorer* scorer, const S2Picture* picture) {
    return !memcmp(&picture->format, configured_format(scorer, picture->input), sizeof(S2vkFormat));
}

static int could_stay_on_device(const S2Scorer* scorer, const S2Picture* picture) {
    return picture->in_place && ff_s2_is_on_device(picture->frame, scorer->device);
}

static int suits_picture(const S2Scorer* scorer, const S2Picture* picture) {
    return !picture || (has_configured_format(scorer, picture) &&
                        (scorer->inputs.on_device || !could_stay_on_device(scorer, picture)));
}

int ff_s2_scorer_suits(const S2Scorer* scorer, const S2Group* group) {
    for (int i = 0; i < scorer->inputs.distorted_count; i++) {
        if (!suits_picture(scorer, group->distorted[i])) {
            return 0;
        }
    }
    return suits_picture(scorer, group->reference);
}

int ff_s2_scorer_configure(AVFilterContext* ctx, S2Scorer* scorer, const S2Group* group) {
    const S2Options* options = ctx->priv;
    S2vkInputs* inputs = &scorer->inputs;
    const S2vkFormat* reference = &group->reference->format;
    const int reshaped = reference->width != inputs->reference.width ||
                         reference->height != inputs->reference.height;

    inputs->reference = *reference;
    inputs->distorted_count = options->distorted_count;
    inputs->on_device |= could_stay_on_device(scorer, group->reference);
    for (int i = 0; i < inputs->distorted_count; i++) {
        if (group->distorted[i]) {
            inputs->distorted[i] = group->distorted[i]->format;
            inputs->on_device |= could_stay_on_device(scorer, group->distorted[i]);
        } else if (reshaped) {
            /* An input that is absent for now must not fail for its old shape. */
            inputs->distorted[i] = *reference;
        }
    }
    const int ret = check(ctx, scorer, s2vk_configure(scorer->engine, inputs));
    if (ret < 0) {
        return ret;
    }
    const size_t room = av_fifo_can_write(scorer->jobs);
    const size_t needed = s2vk_setup(scorer->engine)->capacity + EXTRA_JOBS;
    return room < needed ? av_fifo_grow2(scorer->jobs, needed - room) : 0;
}

static int view_of(AVFilterContext* ctx, const S2Scorer* scorer, S2Picture* picture,
                   S2vkPicture* view) {
    const S2vkSetup* setup = s2vk_setup(scorer->engine);
    const int takes_vulkan_frames = setup->xyb == S2VK_XYB_GPU;
    return ff_s2_picture_view(ctx, picture, takes_vulkan_frames ? scorer->device : NULL, view);
}

int ff_s2_scorer_sketch(AVFilterContext* ctx, S2Scorer* scorer, S2Picture* picture, int wait) {
    if (picture->sketch) {
        return 0;
    }
    S2vkPicture view;
    int ret = view_of(ctx, scorer, picture, &view);
    if (ret < 0) {
        return ret;
    }
    picture->sketch = av_malloc(sizeof(*picture->sketch));
    if (!picture->sketch) {
        return AVERROR(ENOMEM);
    }
    ret = check(
        ctx, scorer,
        s2vk_thumbnail(scorer->engine, &picture->format, &view, wait, &picture->sketch->shape));
    if (ret < 0) {
        av_freep(&picture->sketch);
        return ret;
    }
    ff_s2_normalize_sketch(picture->sketch);
    return 0;
}

static int start_job(AVFilterContext* ctx, S2Scorer* scorer, S2Job* job) {
    const S2Options* options = ctx->priv;
    const S2Group* group = &job->group;
    S2vkSubmission submission = {.tag = group->reference->number};
    int ret = view_of(ctx, scorer, group->reference, &submission.reference);
    for (int i = 0; i < options->distorted_count && ret >= 0; i++) {
        if (group->distorted[i]) {
            ret = view_of(ctx, scorer, group->distorted[i], &submission.distorted[i]);
        }
    }
    if (ret < 0) {
        return ret;
    }

    if (options->map && group->distorted[0]) {
        job->heat_map = ff_s2_heat_map_alloc(ctx, &group->reference->format);
        if (!job->heat_map) {
            return AVERROR(ENOMEM);
        }
        submission.heat_map = job->heat_map->data[0];
        submission.heat_map_stride = job->heat_map->linesize[0];
    }
    return check(ctx, scorer, s2vk_submit(scorer->engine, &submission));
}

int ff_s2_scorer_submit(AVFilterContext* ctx, S2Scorer* scorer, S2Group* group) {
    if (!av_fifo_can_write(scorer->jobs)) {
        return AVERROR(EAGAIN);
    }
    S2Job job = {.group = *group};
    const int ret = group->reference ? start_job(ctx, scorer, &job) : 0;
    if (ret < 0) {
        av_frame_free(&job.heat_map);
        return ret;
    }
    *group = (S2Group){0};
    return av_fifo_write(scorer->jobs, &job, 1);
}

int ff_s2_scorer_is_idle(const S2Scorer* scorer) {
    return !av_fifo_can_read(scorer->jobs);
}

int ff_s2_scorer_collect(AVFilterContext* ctx, S2Scorer* scorer, int wait, S2Job* job) {
    if (av_fifo_peek(scorer->jobs, job, 1, 0) < 0) {
        return AVERROR(EAGAIN);
    }
    if (job->group.reference) {
        const int ret = check(ctx, scorer, s2vk_receive(scorer->engine, wait, &job->result));
        if (ret < 0) {
            return ret;
        }
    }
    av_fifo_drain2(scorer->jobs, 1);
    return 0;
}
