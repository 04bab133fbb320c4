/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_CONTEXT_H
#define AVFILTER_SSIMULACRA2_VK_CONTEXT_H

#include "config.h"

/* The library declares its Vulkan types only after Vulkan's own header. */
#if CONFIG_VULKAN
#include "libavutil/hwcontext_vulkan.h"
#endif

#include <ssimulacra2_vk_session.h>

#include "libavfilter/avfilter.h"
#include "libavfilter/formats.h"
#include "libavutil/opt.h"

#include "frame_format.h"

enum { S2_MAX_INPUTS = S2VK_MAX_DISTORTED + 1 };

/* Empty, or a value for each input. Times are in microseconds. */
typedef struct S2List {
    int64_t* values;
    unsigned count;
} S2List;

typedef struct S2Orientation {
    int degrees; /* counterclockwise, as ffprobe and -display_rotation give it */
    int mirrored;
} S2Orientation;

typedef struct S2Input {
    int64_t frames;
    int restarted; /* the graph has been rebuilt, and with it any setpts before the filter */
    S2Orientation orientation;
    AVBufferRef* vulkan_pool; /* for CUDA frames */
    int is_downloaded;        /* they could not be moved there */
} S2Input;

/* One run of the filter. Where ffmpeg rebuilds its graph, it moves on to the new instance. */
typedef struct S2Run {
    AVFilterContext* ctx;
    S2vkSession* session;
    AVBufferRef* device; /* FFmpeg's Vulkan device, where the session has borrowed it */
    enum { S2_RUNNING, S2_FINISHED, S2_FAILED } stage;
    S2vkPace pace;
    int64_t end_pts; /* of the first input */
    S2Input inputs[S2_MAX_INPUTS];
} S2Run;

typedef struct S2Context {
    const AVClass* class;

    S2vkSessionSettings settings; /* the options that the library takes as they are */
    char* log_path;
    int log_format;
    char* stats_file;
    char* pool;
    int threads;
    int same_file;
    int eof_action;
    int unused;
    char* tag_names[S2_TAG_COUNT];
    char* reference_tag_names[S2_TAG_COUNT];
    int tags[S2_TAG_COUNT];
    int reference_tags[S2_TAG_COUNT];
    S2List first_time;
    S2List first_frame;
    S2List clock_start;
    S2List check_time;
    S2List check_frame;

    S2Run* run;
} S2Context;

/* A frame that the session holds: its handle. */
typedef struct S2Held {
    AVFrame* frame; /* as it came; NULL once it is no longer needed */
    AVFrame* copy;  /* what the session reads, where that is not the frame itself */
    AVFrame* host;  /* a Vulkan frame, once downloaded */
    S2vkVulkanFrame* vulkan;
} S2Held;

/* options.c */
extern const AVOption ff_s2_options[];
int ff_s2_settle_options(AVFilterContext* ctx);
S2vkSessionSettings ff_s2_session_settings(AVFilterContext* ctx);

/* link_formats.c */
int ff_s2_query_formats(const AVFilterContext* ctx, AVFilterFormatsConfig** inputs,
                        AVFilterFormatsConfig** outputs);

/* command_checks.c: fails where the ffmpeg command would give the filter the wrong frames, or lose
 * some. A run that was cut short tells of it, since the graph may be about to be rebuilt. */
int ff_s2_check_command(AVFilterContext* ctx);
void ff_s2_note_run_cut_short(void);

/* input.c. The first takes the frame, on failure too; the others are the session's callbacks. */
int ff_s2_hold_frame(S2Run* run, int input, AVFrame* frame, S2vkFrame* described);
int ff_s2_download(void* run, void* held, S2vkPicture* picture);
void ff_s2_release(void* run, void* held);

/* output.c */
int ff_s2_configure_map(AVFilterLink* output);
int ff_s2_send_row(AVFilterContext* ctx, const S2vkSessionRow* row);
void ff_s2_print_summary(AVFilterContext* ctx, S2vkLog* log);

/* hardware.c */

/* A new reference to the inputs' Vulkan device, one derived from theirs, the graph's, or NULL. */
AVBufferRef* ff_s2_find_vulkan_device(AVFilterContext* ctx);

/* `device` may be NULL. */
S2vkStatus ff_s2_open_session(const S2vkSessionSettings* settings, AVBufferRef* device,
                              S2vkSession** session);

/* Whether the library can read the frame where it is. */
int ff_s2_is_on_device(const AVFrame* frame, const AVBufferRef* device);

/* To be freed with av_free, and not to outlive the frame. */
S2vkVulkanFrame* ff_s2_wrap_vulkan_frame(AVFrame* frame, uint64_t id);

#endif /* AVFILTER_SSIMULACRA2_VK_CONTEXT_H */
