/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_VULKAN_INTEROP_H
#define AVFILTER_SSIMULACRA2_VK_VULKAN_INTEROP_H

/* Hands FFmpeg's Vulkan device and frames to the library. Without Vulkan in FFmpeg there are none.
 */

#include "libavfilter/avfilter.h"

#include "library.h"

/* The device of the first input that has Vulkan frames, else the graph's if it is Vulkan, else
 * NULL. */
AVBufferRef* ff_s2_find_vulkan_device(AVFilterContext* ctx);

/* s2vk_create, on `device` if that is not NULL. */
S2vkStatus ff_s2_create_engine(S2vkSettings settings, AVBufferRef* device, S2vkContext** engine);

/* Whether the library, on `device`, can copy the frame's visible part straight from its images. */
int ff_s2_is_on_device(const AVFrame* frame, const AVBufferRef* device);

/* For a frame that is on the device. Free it with av_free; NULL when out of memory. */
S2vkVulkanFrame* ff_s2_wrap_vulkan_frame(AVFrame* frame, uint64_t id);

#endif /* AVFILTER_SSIMULACRA2_VK_VULKAN_INTEROP_H */
