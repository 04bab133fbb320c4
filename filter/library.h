/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_LIBRARY_H
#define AVFILTER_SSIMULACRA2_VK_LIBRARY_H

/* The library declares its Vulkan types only after Vulkan's own header. */

#include "config.h"

#if CONFIG_VULKAN
#include "libavutil/hwcontext_vulkan.h"
#endif

#include <ssimulacra2_vk.h>
#include <ssimulacra2_vk_log.h>

enum { S2_MAX_INPUTS = S2VK_MAX_DISTORTED + 1 };

#endif /* AVFILTER_SSIMULACRA2_VK_LIBRARY_H */
