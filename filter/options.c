/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "options.h"

#include "libavfilter/framesync.h"
#include "libavutil/avstring.h"
#include "libavutil/bprint.h"
#include "libavutil/pixdesc.h"

#define FLAGS (AV_OPT_FLAG_FILTERING_PARAM | AV_OPT_FLAG_VIDEO_PARAM)
#define AT(field) offsetof(S2Options, field)

// clang-format off
#define TEXT(name, field, fallback, help) \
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

const AVOption ff_s2_options[] = {
    TEXT("log_path", log_path, NULL, "log file, or - for standard output"),
    CHOICE("log_fmt", log_format, S2VK_LOG_CSV, "format of the log"),
        VALUE("log_fmt", "auto", S2VK_LOG_AUTO, "by the extension, else json"),
        VALUE("log_fmt", "json", S2VK_LOG_JSON, "one document, in libvmaf's shape"),
        VALUE("log_fmt", "jsonl", S2VK_LOG_JSONL, "a JSON object on each line"),
        VALUE("log_fmt", "csv", S2VK_LOG_CSV, "comma-separated values"),
    TEXT("stats_file", stats_file, NULL, "file for a line a frame, as the ssim filter writes"),
    TEXT("f", stats_file, NULL, "file for a line a frame, as the ssim filter writes"),
    TEXT("pool", pool, "mean", "statistic on the summary line"),
    NUMBER("n_subsample", subsample, INT, 1, 1, INT_MAX, "score every Nth pair"),
    NUMBER("n_threads", threads, INT, 0, 0, 1024, "threads; 0 is the graph's thread count"),
    CHOICE("backend", backend, S2VK_BACKEND_CPU, "where to score"),
        VALUE("backend", "auto", S2VK_BACKEND_AUTO, "FFmpeg's Vulkan device, a GPU, or the CPU"),
        VALUE("backend", "vulkan", S2VK_BACKEND_VULKAN, "a Vulkan device"),
        VALUE("backend", "cpu", S2VK_BACKEND_CPU, "the CPU"),
    CHOICE("xyb", xyb, S2VK_XYB_GPU, "where frames become XYB"),
        VALUE("xyb", "auto", S2VK_XYB_AUTO, "wherever is faster"),
        VALUE("xyb", "cpu", S2VK_XYB_CPU, "the CPU"),
        VALUE("xyb", "gpu", S2VK_XYB_GPU, "the Vulkan device"),
    TEXT("device", device, NULL, "Vulkan device of the filter's own: index or part of a name"),
    TEXT("driver", driver, NULL, "path of a Vulkan driver"),
    CHOICE("mode", mode, S2VK_MODE_FAST, "arithmetic"),
        VALUE("mode", "reference", S2VK_MODE_REFERENCE, "libjxl's score"),
        VALUE("mode", "fast", S2VK_MODE_FAST, "the same formula without its rounding noise"),
    CHOICE("sync", sync, S2_SYNC_INDEX, "how frames are paired"),
        VALUE("sync", "auto", S2_SYNC_AUTO, "by time, checked against the pictures"),
        VALUE("sync", "time", S2_SYNC_TIME, "by the time since each input's first frame"),
        VALUE("sync", "pts", S2_SYNC_PTS, "by the timestamps as they are"),
        VALUE("sync", "index", S2_SYNC_INDEX, "the Nth frame with the Nth"),
    NUMBER("offset", offset, INT64, 0, -INT_MAX, INT_MAX,
           "reference frames to skip; negative skips distorted ones"),
    NUMBER("inputs", distorted_count, INT, 1, 1, S2VK_MAX_DISTORTED, "number of distorted inputs"),
    NUMBER("map", map, BOOL, 0, 0, 1, "add an output with a heat map of the first input"),
    TEXT("matrix", tag_names.matrix, NULL, "YUV matrix of all inputs"),
    TEXT("range", tag_names.range, NULL, "range of all inputs"),
    TEXT("transfer", tag_names.transfer, NULL, "transfer curve of all inputs"),
    TEXT("primaries", tag_names.primaries, NULL, "primaries of all inputs"),
    TEXT("ref_matrix", reference_tag_names.matrix, NULL, "YUV matrix of the reference"),
    TEXT("ref_range", reference_tag_names.range, NULL, "range of the reference"),
    TEXT("ref_transfer", reference_tag_names.transfer, NULL, "transfer curve of the reference"),
    TEXT("ref_primaries", reference_tag_names.primaries, NULL, "primaries of the reference"),
    CHOICE("chroma", chroma, S2VK_CHROMA_NEAREST, "chroma upsampler"),
        VALUE("chroma", "bicubic", S2VK_CHROMA_BICUBIC, "Catmull-Rom"),
        VALUE("chroma", "bilinear", S2VK_CHROMA_BILINEAR, "linear"),
        VALUE("chroma", "nearest", S2VK_CHROMA_NEAREST, "nearest sample"),

    NUMBER("shortest", shortest, BOOL, 0, 0, 1, "stop when the shorter input ends"),
    CHOICE("eof_action", eof_action, EOF_ACTION_PASS, "what to do when the shorter input ends"),
        VALUE("eof_action", "repeat", EOF_ACTION_REPEAT, "as pass: no frame is ever repeated"),
        VALUE("eof_action", "endall", EOF_ACTION_ENDALL, "stop"),
        VALUE("eof_action", "pass", EOF_ACTION_PASS, "pass the rest without scores"),
    NUMBER("repeatlast", unused, BOOL, 0, 0, 1, "accepted as libvmaf does; has no effect"),
    CHOICE("ts_sync_mode", unused, TS_NEAREST, "accepted as libvmaf does; has no effect"),
        VALUE("ts_sync_mode", "default", TS_DEFAULT, NULL),
        VALUE("ts_sync_mode", "nearest", TS_NEAREST, NULL),

    NUMBER("window_start", window_start, INT64, 0, 0, LIMIT, "first reference frame to score"),
    NUMBER("window_end", window_end, INT64, -1, -1, LIMIT, "reference frame to stop before"),
    LIST("first_time", first_time, DURATION, -LIMIT, "timestamp of each input's first frame to count"),
    LIST("first_frame", first_frame, INT64, 0, "number of each input's first frame to count"),
    LIST("clock_start", clock_start, DURATION, -LIMIT, "timestamp at which each input's clock starts"),
    LIST("check_time", check_time, DURATION, -LIMIT, "timestamp of a later frame of each input"),
    LIST("check_frame", check_frame, INT64, 0, "number which that frame must have"),
    {NULL},
};
// clang-format on

typedef struct Alias {
    const char* name;
    int value;
} Alias;

/* Names that FFmpeg's -colorspace, -color_range and -color_trc options and its scalers also take.
 */
static const Alias matrix_aliases[] = {
    {"bt601", AVCOL_SPC_BT470BG},
    {"bt2020", AVCOL_SPC_BT2020_NCL},
    {"bt2020_ncl", AVCOL_SPC_BT2020_NCL},
    {NULL},
};
static const Alias range_aliases[] = {
    {"limited", AVCOL_RANGE_MPEG},
    {"mpeg", AVCOL_RANGE_MPEG},
    {"full", AVCOL_RANGE_JPEG},
    {"jpeg", AVCOL_RANGE_JPEG},
    {NULL},
};
static const Alias transfer_aliases[] = {
    {"srgb", AVCOL_TRC_IEC61966_2_1}, {"iec61966_2_1", AVCOL_TRC_IEC61966_2_1},
    {"gamma22", AVCOL_TRC_GAMMA22},   {"gamma28", AVCOL_TRC_GAMMA28},
    {"bt1886", AVCOL_TRC_BT709},      {"pq", AVCOL_TRC_SMPTE2084},
    {"hlg", AVCOL_TRC_ARIB_STD_B67},  {NULL},
};
static const Alias no_aliases[] = {{NULL}};

/* Leaves *tag alone where no name is given. */
static int parse_tag(AVFilterContext* ctx, const char* kind, const char* name,
                     int (*from_name)(const char*), const Alias* aliases, int* tag) {
    if (!name) {
        return 0;
    }
    while (aliases->name && av_strcasecmp(aliases->name, name)) {
        aliases++;
    }
    *tag = aliases->name ? aliases->value : from_name(name);
    if (*tag < 0) {
        av_log(ctx, AV_LOG_ERROR, "Unknown %s '%s': use a name that ffprobe prints.\n", kind, name);
        return AVERROR(EINVAL);
    }
    return 0;
}

static int parse_tags(AVFilterContext* ctx, const S2TagNames* names, S2Tags* tags) {
    if (parse_tag(ctx, "matrix", names->matrix, av_color_space_from_name, matrix_aliases,
                  &tags->matrix) < 0 ||
        parse_tag(ctx, "range", names->range, av_color_range_from_name, range_aliases,
                  &tags->range) < 0 ||
        parse_tag(ctx, "transfer", names->transfer, av_color_transfer_from_name, transfer_aliases,
                  &tags->transfer) < 0 ||
        parse_tag(ctx, "primaries", names->primaries, av_color_primaries_from_name, no_aliases,
                  &tags->primaries) < 0) {
        return AVERROR(EINVAL);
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

static int check_segment(AVFilterContext* ctx, const S2Options* options) {
    const S2List* lists[] = {&options->first_time, &options->first_frame, &options->clock_start,
                             &options->check_time, &options->check_frame};
    const unsigned inputs = options->distorted_count + 1;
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
    if (options->window_end >= 0 && options->window_end <= options->window_start) {
        av_log(ctx, AV_LOG_ERROR, "window_end must be greater than window_start.\n");
        return AVERROR(EINVAL);
    }
    return 0;
}

int ff_s2_settle_options(AVFilterContext* ctx) {
    S2Options* options = ctx->priv;
    options->shortest |= options->eof_action == EOF_ACTION_ENDALL;

    options->tags = (S2Tags){-1, -1, -1, -1};
    int ret = parse_tags(ctx, &options->tag_names, &options->tags);
    if (ret < 0) {
        return ret;
    }
    options->reference_tags = options->tags;
    ret = parse_tags(ctx, &options->reference_tag_names, &options->reference_tags);
    if (ret < 0) {
        return ret;
    }
    ret = check_pool(ctx, options->pool);
    return ret < 0 ? ret : check_segment(ctx, options);
}

const char* ff_s2_sync_name(enum S2Sync sync) {
    static const char* const names[S2_SYNC_COUNT] = {"auto", "time", "pts", "index"};
    return names[sync];
}

const char* ff_s2_input_name(const AVFilterContext* ctx, int input) {
    const S2Options* options = ctx->priv;
    if (input == options->distorted_count) {
        return "the reference";
    }
    return options->distorted_count == 1 ? "the distorted input"
                                         : avfilter_pad_get_name(ctx->input_pads, input);
}
