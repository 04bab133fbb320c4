/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "libavfilter/filters.h"
#include "libavfilter/framesync.h"
#include "libavutil/bprint.h"

#include "context.h"

#define FLAGS (AV_OPT_FLAG_FILTERING_PARAM | AV_OPT_FLAG_VIDEO_PARAM)
#define AT(field) offsetof(S2Context, field)

// clang-format off
#define STRING_OPTION(name, field, fallback, help) \
    {name, help, AT(field), AV_OPT_TYPE_STRING, {.str = (fallback)}, 0, 0, FLAGS}
#define NUMBER(name, field, type, fallback, min, max, help) \
    {name, help, AT(field), AV_OPT_TYPE_##type, {.i64 = (fallback)}, min, max, FLAGS}
#define CHOICE(name, field, max, help) \
    {name, help, AT(field), AV_OPT_TYPE_INT, {.i64 = 0}, 0, max, FLAGS, name}
#define VALUE(choice, name, value, help) \
    {name, help, 0, AV_OPT_TYPE_CONST, {.i64 = (value)}, 0, 0, FLAGS, choice}
#define LIST(name, field, type, min, help) \
    {name, help, AT(field), AV_OPT_TYPE_##type | AV_OPT_TYPE_FLAG_ARRAY, {.arr = &one_per_input}, \
     min, LIMIT, FLAGS}

/* Leaves room for sums and differences. */
#define LIMIT 0x1p56

static const AVOptionArrayDef one_per_input = {.size_max = S2_MAX_INPUTS, .sep = '|'};

/* The first five are in the order of libvmaf's, for those who give them without names. */
const AVOption ff_s2_options[] = {
    STRING_OPTION("log_path", log_path, NULL, "log file, or - for standard output"),
    CHOICE("log_fmt", log_format, S2VK_LOG_CSV, "format of the log"),
        VALUE("log_fmt", "auto", S2VK_LOG_AUTO, "by the extension, else json"),
        VALUE("log_fmt", "json", S2VK_LOG_JSON, "one document, in libvmaf's shape"),
        VALUE("log_fmt", "jsonl", S2VK_LOG_JSONL, "a JSON object on each line"),
        VALUE("log_fmt", "csv", S2VK_LOG_CSV, "comma-separated values"),
    STRING_OPTION("pool", pool, "mean", "statistic on the summary line"),
    NUMBER("n_threads", threads, INT, 0, 0, 1024, "threads; 0 is the graph's thread count"),
    NUMBER("n_subsample", settings.subsample, INT, 1, 1, INT_MAX, "score every Nth pair"),
    CHOICE("backend", settings.engine.backend, S2VK_BACKEND_CPU, "where to score"),
        VALUE("backend", "auto", S2VK_BACKEND_AUTO, "FFmpeg's Vulkan device, a GPU, or the CPU"),
        VALUE("backend", "vulkan", S2VK_BACKEND_VULKAN, "a Vulkan device"),
        VALUE("backend", "cpu", S2VK_BACKEND_CPU, "the CPU"),
    CHOICE("xyb", settings.engine.xyb, S2VK_XYB_GPU, "where frames become XYB"),
        VALUE("xyb", "auto", S2VK_XYB_AUTO, "wherever is faster"),
        VALUE("xyb", "cpu", S2VK_XYB_CPU, "the CPU"),
        VALUE("xyb", "gpu", S2VK_XYB_GPU, "the Vulkan device"),
    STRING_OPTION("device", settings.engine.device, NULL, "Vulkan device of the filter's own: index or part of a name"),
    STRING_OPTION("driver", settings.engine.driver, NULL, "path of a Vulkan driver"),
    {"mode", "arithmetic", AT(settings.engine.mode), AV_OPT_TYPE_INT, {.i64 = S2VK_MODE_AUTO},
     0, S2VK_MODE_AUTO, FLAGS, "mode"},
        VALUE("mode", "auto", S2VK_MODE_AUTO, "reference for SDR, fast for HDR"),
        VALUE("mode", "reference", S2VK_MODE_REFERENCE, "libjxl's score"),
        VALUE("mode", "fast", S2VK_MODE_FAST, "the same formula without its rounding noise"),
    CHOICE("sync", settings.sync, S2VK_SYNC_INDEX, "how frames are paired"),
        VALUE("sync", "auto", S2VK_SYNC_AUTO, "by time, with the clock corrected by the pictures"),
        VALUE("sync", "time", S2VK_SYNC_TIME, "by the time since each input's first frame"),
        VALUE("sync", "pts", S2VK_SYNC_PTS, "by the timestamps as they are"),
        VALUE("sync", "index", S2VK_SYNC_INDEX, "the Nth frame with the Nth"),
    NUMBER("offset", settings.offset, INT64, 0, -INT_MAX, INT_MAX,
           "reference frames to skip; negative skips distorted ones"),
    CHOICE("align", settings.align, S2VK_ALIGN_CROP, "how an input of another size is read"),
        VALUE("align", "auto", S2VK_ALIGN_AUTO, "as the pictures show"),
        VALUE("align", "scale", S2VK_ALIGN_SCALE, "as a scaled copy, whatever its shape"),
        VALUE("align", "crop", S2VK_ALIGN_CROP, "as a cropped or padded copy"),
    NUMBER("inputs", settings.distorted_count, INT, 1, 1, S2VK_MAX_DISTORTED, "number of distorted inputs"),
    NUMBER("map", settings.engine.heat_map, BOOL, 0, 0, 1, "add an output with a heat map of the first input"),
    STRING_OPTION("stats_file", stats_file, NULL, "file for a line a frame, as the ssim filter writes"),
    STRING_OPTION("f", stats_file, NULL, "file for a line a frame, as the ssim filter writes"),
    NUMBER("same_file", same_file, BOOL, 0, 0, 1, "the inputs are meant to be streams of one file"),
    STRING_OPTION("matrix", tag_names[S2_MATRIX], NULL, "YUV matrix of all inputs"),
    STRING_OPTION("range", tag_names[S2_RANGE], NULL, "range of all inputs"),
    STRING_OPTION("transfer", tag_names[S2_TRANSFER], NULL, "transfer curve of all inputs"),
    STRING_OPTION("primaries", tag_names[S2_PRIMARIES], NULL, "primaries of all inputs"),
    STRING_OPTION("ref_matrix", reference_tag_names[S2_MATRIX], NULL, "YUV matrix of the reference"),
    STRING_OPTION("ref_range", reference_tag_names[S2_RANGE], NULL, "range of the reference"),
    STRING_OPTION("ref_transfer", reference_tag_names[S2_TRANSFER], NULL, "transfer curve of the reference"),
    STRING_OPTION("ref_primaries", reference_tag_names[S2_PRIMARIES], NULL, "primaries of the reference"),
    CHOICE("chroma", settings.engine.chroma, S2VK_CHROMA_NEAREST, "chroma upsampler"),
        VALUE("chroma", "bicubic", S2VK_CHROMA_BICUBIC, "Catmull-Rom"),
        VALUE("chroma", "bilinear", S2VK_CHROMA_BILINEAR, "linear"),
        VALUE("chroma", "nearest", S2VK_CHROMA_NEAREST, "nearest sample"),

    NUMBER("shortest", settings.shortest, BOOL, 0, 0, 1, "stop when the shorter input ends"),
    CHOICE("eof_action", eof_action, EOF_ACTION_PASS, "what to do when the shorter input ends"),
        VALUE("eof_action", "repeat", EOF_ACTION_REPEAT, "as pass: no frame is ever repeated"),
        VALUE("eof_action", "endall", EOF_ACTION_ENDALL, "stop"),
        VALUE("eof_action", "pass", EOF_ACTION_PASS, "pass the rest without scores"),
    NUMBER("repeatlast", unused, BOOL, 0, 0, 1, "accepted as libvmaf does; has no effect"),
    CHOICE("ts_sync_mode", unused, TS_NEAREST, "accepted as libvmaf does; has no effect"),
        VALUE("ts_sync_mode", "default", TS_DEFAULT, NULL),
        VALUE("ts_sync_mode", "nearest", TS_NEAREST, NULL),

    NUMBER("window_start", settings.window.first, INT64, 0, 0, LIMIT, "first reference frame to score"),
    NUMBER("window_end", settings.window.end, INT64, -1, -1, LIMIT, "reference frame to stop before"),
    LIST("first_time", first_time, DURATION, -LIMIT, "timestamp of each input's first frame to count"),
    LIST("first_frame", first_frame, INT64, 0, "number of each input's first frame to count"),
    LIST("clock_start", clock_start, DURATION, -LIMIT, "timestamp at which each input's clock starts"),
    LIST("check_time", check_time, DURATION, -LIMIT, "timestamp of a later frame of each input"),
    LIST("check_frame", check_frame, INT64, 0, "number which that frame must have"),
    {NULL},
};
// clang-format on

static int parse_tags(AVFilterContext* ctx, char* const* names, int* tags) {
    for (int tag = 0; tag < S2_TAG_COUNT; tag++) {
        tags[tag] = names[tag] ? ff_s2_parse_tag(tag, names[tag]) : tags[tag];
        if (names[tag] && tags[tag] < 0) {
            av_log(ctx, AV_LOG_ERROR, "Unknown %s '%s': use a name that ffprobe prints.\n",
                   ff_s2_tag_option(tag), names[tag]);
            return AVERROR(EINVAL);
        }
    }
    return 0;
}

static int check_pool(AVFilterContext* ctx, const char* pool) {
    if (pool && s2vk_find_statistic(pool) >= 0) {
        return 0;
    }
    AVBPrint names;
    av_bprint_init(&names, 0, AV_BPRINT_SIZE_AUTOMATIC);
    for (int i = 0; s2vk_statistic_name(i); i++) {
        av_bprintf(&names, "%s%s", i ? ", " : "", s2vk_statistic_name(i));
    }
    av_log(ctx, AV_LOG_ERROR, "Unknown pool '%s': use one of %s.\n", pool ? pool : "", names.str);
    return AVERROR(EINVAL);
}

static int check_segment(AVFilterContext* ctx, const S2Context* options) {
    const S2List* lists[] = {&options->first_time, &options->first_frame, &options->clock_start,
                             &options->check_time, &options->check_frame};
    const unsigned inputs = options->settings.distorted_count + 1;
    for (size_t i = 0; i < FF_ARRAY_ELEMS(lists); i++) {
        if (lists[i]->count && lists[i]->count != inputs) {
            av_log(ctx, AV_LOG_ERROR,
                   "first_time, first_frame, clock_start, check_time and check_frame each take %u "
                   "values, one for every input.\n",
                   inputs);
            return AVERROR(EINVAL);
        }
    }
    if (options->check_time.count != options->check_frame.count) {
        av_log(ctx, AV_LOG_ERROR, "check_time and check_frame go together.\n");
        return AVERROR(EINVAL);
    }
    if (options->settings.window.end >= 0 &&
        options->settings.window.end <= options->settings.window.first) {
        av_log(ctx, AV_LOG_ERROR, "window_end must be greater than window_start.\n");
        return AVERROR(EINVAL);
    }
    return 0;
}

int ff_s2_settle_options(AVFilterContext* ctx) {
    S2Context* s = ctx->priv;
    memset(s->tags, -1, sizeof(s->tags));
    int ret = parse_tags(ctx, s->tag_names, s->tags);
    memcpy(s->reference_tags, s->tags, sizeof(s->tags));
    ret = ret < 0 ? ret : parse_tags(ctx, s->reference_tag_names, s->reference_tags);
    ret = ret < 0 ? ret : check_pool(ctx, s->pool);
    return ret < 0 ? ret : check_segment(ctx, s);
}

static int64_t value_of(const S2List* list, int input) {
    return list->count ? list->values[input] : 0;
}

static S2vkLandmarks landmarks_of(const S2Context* s, int input) {
    return (S2vkLandmarks){
        .has_first_time = s->first_time.count > 0,
        .first_time = value_of(&s->first_time, input),
        .first_frame = value_of(&s->first_frame, input),
        .has_clock_start = s->clock_start.count > 0,
        .clock_start = value_of(&s->clock_start, input),
        .has_check = s->check_time.count > 0,
        .check_time = value_of(&s->check_time, input),
        .check_frame = value_of(&s->check_frame, input),
    };
}

S2vkSessionSettings ff_s2_session_settings(AVFilterContext* ctx) {
    const S2Context* s = ctx->priv;
    S2vkSessionSettings settings = s->settings;
    settings.engine.threads = s->threads ? s->threads : ff_filter_get_nb_threads(ctx);
    settings.shortest |= s->eof_action == EOF_ACTION_ENDALL;
    settings.window.end = FFMAX(settings.window.end, 0);
    settings.reference_landmarks = landmarks_of(s, settings.distorted_count);
    for (int i = 0; i < settings.distorted_count; i++) {
        settings.distorted_landmarks[i] = landmarks_of(s, i);
    }
    return settings;
}
