/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Shares FFmpeg's Vulkan device and its frames with the library. */

#include "libavfilter/filters.h"
#include "libavutil/hwcontext.h"
#include "libavutil/internal.h"
#include "libavutil/mem.h"
#include "libavutil/pixdesc.h"
#include "libavutil/version.h"

#include "context.h"

#if CONFIG_VULKAN

static int is_vulkan(const AVBufferRef* device) {
    return device && ((AVHWDeviceContext*)device->data)->type == AV_HWDEVICE_TYPE_VULKAN;
}

static AVBufferRef* device_of_input(const AVFilterContext* ctx, enum AVPixelFormat format) {
    for (unsigned i = 0; i < ctx->nb_inputs; i++) {
        const AVBufferRef* frames = ff_filter_link(ctx->inputs[i])->hw_frames_ctx;
        if (frames && ctx->inputs[i]->format == format) {
            return ((AVHWFramesContext*)frames->data)->device_ref;
        }
    }
    return NULL;
}

AVBufferRef* ff_s2_find_vulkan_device(AVFilterContext* ctx) {
    AVBufferRef* device = device_of_input(ctx, AV_PIX_FMT_VULKAN);
    AVBufferRef* cuda = device_of_input(ctx, AV_PIX_FMT_CUDA);
    if (!device && cuda &&
        av_hwdevice_ctx_create_derived(&device, AV_HWDEVICE_TYPE_VULKAN, cuda, 0) >= 0) {
        return device;
    }
    device = device ? device : ctx->hw_device_ctx;
    return is_vulkan(device) ? av_buffer_ref(device) : NULL;
}

/* FFmpeg lists its families in order of preference, each flagged with what it is meant for. */
static const AVVulkanDeviceQueueFamily* family_for(const AVVulkanDeviceContext* vulkan,
                                                   VkQueueFlagBits purpose,
                                                   const AVVulkanDeviceQueueFamily* otherwise) {
    for (int i = 0; i < vulkan->nb_qf; i++) {
        if (vulkan->qf[i].flags & purpose) {
            return &vulkan->qf[i];
        }
    }
    return otherwise;
}

static const AVVulkanDeviceQueueFamily* compute_family(const AVVulkanDeviceContext* vulkan) {
    return family_for(vulkan, VK_QUEUE_COMPUTE_BIT, vulkan->qf);
}

static const AVVulkanDeviceQueueFamily* transfer_family(const AVVulkanDeviceContext* vulkan) {
    return family_for(vulkan, VK_QUEUE_TRANSFER_BIT, compute_family(vulkan));
}

static int is_only_family(const AVVulkanDeviceContext* vulkan, int family) {
    return compute_family(vulkan)->idx == family && transfer_family(vulkan)->idx == family;
}

/* Deprecated, but still what guards a queue where the driver does not. */
FF_DISABLE_DEPRECATION_WARNINGS
static void lock_queue(void* opaque, uint32_t family, uint32_t index) {
    AVHWDeviceContext* device = opaque;
    ((AVVulkanDeviceContext*)device->hwctx)->lock_queue(device, family, index);
}

static void unlock_queue(void* opaque, uint32_t family, uint32_t index) {
    AVHWDeviceContext* device = opaque;
    ((AVVulkanDeviceContext*)device->hwctx)->unlock_queue(device, family, index);
}
FF_ENABLE_DEPRECATION_WARNINGS

S2vkStatus ff_s2_open_session(const S2vkSessionSettings* settings, AVBufferRef* device,
                              S2vkSession** session) {
    if (!device) {
        return s2vk_session_open(settings, session);
    }
    AVHWDeviceContext* context = (AVHWDeviceContext*)device->data;
    const AVVulkanDeviceContext* vulkan = context->hwctx;
    const S2vkVulkanDevice borrowed = {
        .get_proc_addr = vulkan->get_proc_addr,
        .instance = vulkan->inst,
        .physical_device = vulkan->phys_dev,
        .device = vulkan->act_dev,
        .features = &vulkan->device_features,
        .compute_family = compute_family(vulkan)->idx,
        .transfer_family = transfer_family(vulkan)->idx,
        .transfer_queue_count = transfer_family(vulkan)->num,
#if LIBAVUTIL_VERSION_MAJOR >= 61
        .queue_flags = vulkan->queue_flags,
#endif
        .lock_queue = lock_queue,
        .unlock_queue = unlock_queue,
        .opaque = context,
    };
    S2vkSessionSettings sharing = *settings;
    sharing.engine.borrowed_device = &borrowed;
    return s2vk_session_open(&sharing, session);
}

int ff_s2_is_on_device(const AVFrame* frame, const AVBufferRef* device) {
    if (!device || frame->format != AV_PIX_FMT_VULKAN) {
        return 0;
    }
    const AVHWFramesContext* frames = (AVHWFramesContext*)frame->hw_frames_ctx->data;
    if (frames->device_ref->data != device->data) {
        return 0;
    }
    const AVVulkanFramesContext* vulkan_frames = frames->hwctx;
    const uint32_t owner = ((const AVVkFrame*)frame->data[0])->queue_family[0];
    const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(frames->sw_format);
    /* The texels of packed 4:2:2 images are not its pixels. */
    const int is_packed_422 = layout->log2_chroma_w && !(layout->flags & AV_PIX_FMT_FLAG_PLANAR);

    return (vulkan_frames->usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) && !is_packed_422 &&
           (owner == VK_QUEUE_FAMILY_IGNORED ||
            is_only_family(frames->device_ctx->hwctx, (int)owner)) &&
           frame->crop_left % (1U << layout->log2_chroma_w) == 0 &&
           frame->crop_top % (1U << layout->log2_chroma_h) == 0;
}

static void lock_frame(S2vkVulkanFrame* wrapper) {
    const AVFrame* frame = wrapper->opaque;
    AVHWFramesContext* frames = (AVHWFramesContext*)frame->hw_frames_ctx->data;
    AVVkFrame* images = (AVVkFrame*)frame->data[0];

    ((AVVulkanFramesContext*)frames->hwctx)->lock_frame(frames, images);
    for (int i = 0; i < wrapper->image_count; i++) {
        wrapper->images[i].layout = images->layout[i];
        wrapper->images[i].access = images->access[i];
        wrapper->images[i].value = images->sem_value[i];
    }
}

static void unlock_frame(S2vkVulkanFrame* wrapper) {
    const AVFrame* frame = wrapper->opaque;
    AVHWFramesContext* frames = (AVHWFramesContext*)frame->hw_frames_ctx->data;
    AVVkFrame* images = (AVVkFrame*)frame->data[0];

    for (int i = 0; i < wrapper->image_count; i++) {
        images->layout[i] = wrapper->images[i].layout;
        images->access[i] = wrapper->images[i].access;
        images->sem_value[i] = wrapper->images[i].value;
    }
    ((AVVulkanFramesContext*)frames->hwctx)->unlock_frame(frames, images);
}

S2vkVulkanFrame* ff_s2_wrap_vulkan_frame(AVFrame* frame, uint64_t id) {
    S2vkVulkanFrame* wrapper = av_mallocz(sizeof(*wrapper));
    if (!wrapper) {
        return NULL;
    }
    const AVVkFrame* images = (const AVVkFrame*)frame->data[0];
    for (int i = 0; i < S2VK_MAX_PLANES && images->img[i]; i++) {
        wrapper->images[i].image = images->img[i];
        wrapper->images[i].semaphore = images->sem[i];
        wrapper->image_count++;
    }
    wrapper->crop_left = frame->crop_left;
    wrapper->crop_top = frame->crop_top;
    wrapper->lock = lock_frame;
    wrapper->unlock = unlock_frame;
    wrapper->opaque = frame;
    wrapper->id = id;
    return wrapper;
}

#else /* CONFIG_VULKAN */

AVBufferRef* ff_s2_find_vulkan_device(AVFilterContext* ctx) {
    return NULL;
}

S2vkStatus ff_s2_open_session(const S2vkSessionSettings* settings, AVBufferRef* device,
                              S2vkSession** session) {
    return s2vk_session_open(settings, session);
}

int ff_s2_is_on_device(const AVFrame* frame, const AVBufferRef* device) {
    return 0;
}

S2vkVulkanFrame* ff_s2_wrap_vulkan_frame(AVFrame* frame, uint64_t id) {
    return NULL;
}

#endif /* CONFIG_VULKAN */
