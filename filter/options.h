/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_OPTIONS_H
#define AVFILTER_SSIMULACRA2_VK_OPTIONS_H

#include "libavfilter/avfilter.h"
#include "libavutil/opt.h"

#include "library.h"

enum S2Sync { S2_SYNC_AUTO, S2_SYNC_TIME, S2_SYNC_PTS, S2_SYNC_INDEX, S2_SYNC_COUNT };

/* FFmpeg's values, or -1 to follow the frames' tags. */
typedef struct S2Tags {
    int matrix;
    int range;
    int transfer;
    int primaries;
} S2Tags;

typedef struct S2TagNames {
    char* matrix;
    char* range;
    char* transfer;
    char* primaries;
} S2TagNames;

/* Empty, or a value for each input. Times are in microseconds. */
typedef struct S2List {
    int64_t* values;
    unsigned count;
} S2List;

/* The filter's private context. */
typedef struct S2Options {
    const AVClass* class;

    char* log_path;
    int log_format;
    char* stats_file;
    char* pool;
    int subsample;
    int threads;
    int backend;
    int xyb;
    char* device;
    char* driver;
    int mode;
    int sync;
    int64_t offset;
    int distorted_count; /* and so the index of the reference's input */
    int map;
    int chroma;

    S2TagNames tag_names;
    S2TagNames reference_tag_names;
    S2Tags tags;
    S2Tags reference_tags;

    int shortest;
    int eof_action;
    int unused;

    int64_t window_start;
    int64_t window_end; /* negative: none */
    S2List first_time;
    S2List first_frame;
    S2List clock_start;
    S2List check_time;
    S2List check_frame;

    struct S2Session* session;
} S2Options;

extern const AVOption ff_s2_options[];

/* Checks the options and fills in the fields that follow from them. */
int ff_s2_settle_options(AVFilterContext* ctx);

const char* ff_s2_sync_name(enum S2Sync sync);

/* For messages: "the reference", "the distorted input", "distorted input 2". */
const char* ff_s2_input_name(const AVFilterContext* ctx, int input);

/* Whether this run is one part of a longer one. */
static inline int s2_is_segment(const S2Options* options) {
    return options->window_start > 0 || options->window_end >= 0;
}

static inline int64_t s2_list_value(const S2List* list, int input, int64_t otherwise) {
    return list->count ? list->values[input] : otherwise;
}

#endif /* AVFILTER_SSIMULACRA2_VK_OPTIONS_H */
