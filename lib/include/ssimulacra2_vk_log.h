/* Records a run's scores: log files as rows arrive, and statistics.
 *
 *   s2vk_log_open        check that every file can be written
 *   s2vk_log_describe    after each s2vk_configure
 *   s2vk_log_row         for each scored frame
 *   s2vk_log_finish      complete the files; a failed write shows here at the latest
 *   s2vk_log_close
 *
 * A log copies what it is given and may outlive any context. One thread at a time may use it.
 * A file that exists is left as it was until the first row or s2vk_log_finish.
 */
#ifndef SSIMULACRA2_VK_LOG_H
#define SSIMULACRA2_VK_LOG_H

#include "ssimulacra2_vk.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { S2VK_WORST_FRAMES = 5 };

typedef enum S2vkLogFormat {
    S2VK_LOG_AUTO, /* by the path's extension, else JSON */
    S2VK_LOG_JSON,
    S2VK_LOG_JSONL,
    S2VK_LOG_CSV,
    S2VK_LOG_STATS, /* "n:1 ssimulacra2:81.234567" lines */
} S2vkLogFormat;

typedef struct S2vkLogSink {
    const char* path; /* "-" is standard output; NULL is skipped */
    S2vkLogFormat format;
} S2vkLogSink;

/* The part of a file that a run scores, in frame numbers of the reference. */
typedef struct S2vkSegment {
    int64_t first;
    int64_t end; /* one past the last; 0: to the end of the file */
} S2vkSegment;

/* Zero is a valid default for everything but distorted_count. */
typedef struct S2vkLogSettings {
    const S2vkLogSink* sinks; /* with none, the log only keeps statistics */
    int sink_count;
    int distorted_count;
    S2vkMode mode;
    S2vkChroma chroma;
    const char* sync; /* the name of the rule that pairs frames; NULL: "index" */
    int64_t offset;   /* reference frames skipped; negative: distorted ones */
    int subsample;    /* every Nth pair is scored; 0 means 1 */
    S2vkSegment segment;
} S2vkLogSettings;

typedef struct S2vkLog S2vkLog;

/* On failure too, *log is set (unless memory ran out): read its error, then close it. */
S2VK_API S2vkStatus s2vk_log_open(const S2vkLogSettings* settings, S2vkLog** log);

/* Without s2vk_log_finish, files that have rows are ended as a run cut short, and those that have
 * none are left as s2vk_log_open found them. Takes NULL. */
S2VK_API void s2vk_log_close(S2vkLog* log);

/* The last failure's cause, with the path; valid until the next call on the log. Takes NULL. */
S2VK_API const char* s2vk_log_error(const S2vkLog* log);

/* Records the back end and how each input is read. Once rows exist, a different setup is listed as
 * a change that starts at the next row. */
S2VK_API S2vkStatus s2vk_log_describe(S2vkLog* log, const S2vkSetup* setup);

typedef struct S2vkLogPair {
    S2vkScore score;         /* with scored = 0, the input is absent from the row */
    int64_t frame;           /* the distorted input's own frame number, from 0 */
    int64_t reference_frame; /* the one it was scored against */
} S2vkLogPair;

/* pairs[0].frame numbers the row, so set it even where the first input has no score. */
typedef struct S2vkLogRow {
    double time; /* seconds; NaN where unknown */
    S2vkLogPair pairs[S2VK_MAX_DISTORTED];
} S2vkLogRow;

/* Writes the row to every file at once. A score that is not finite is an error. */
S2VK_API S2vkStatus s2vk_log_row(S2vkLog* log, const S2vkLogRow* row);

typedef struct S2vkPairingCounts {
    int64_t unpaired_distorted;
    int64_t unpaired_reference;
    int64_t moved; /* pairs that the pictures moved off the nearest frame in time */
} S2vkPairingCounts;

typedef struct S2vkLogTotals {
    S2vkPairingCounts inputs[S2VK_MAX_DISTORTED];
    double fps;    /* rows a second of wall-clock time */
    int cut_short; /* the run ended before its inputs, or its segment, did */
} S2vkLogTotals;

/* Ends and closes the files, even with no rows. Later calls do nothing. */
S2VK_API S2vkStatus s2vk_log_finish(S2vkLog* log, const S2vkLogTotals* totals);

/* ---- Statistics, at any time, of the scores as the rows print them ---- */

/* The name of statistic `index` (min, max, mean, harmonic_mean, ...); NULL past the last. */
S2VK_API const char* s2vk_statistic_name(int index);

/* The index of a statistic named in any letter case, or -1. */
S2VK_API int s2vk_find_statistic(const char* name);

/* NaN where undefined: with no scores, or the harmonic mean with a score that is not positive. */
S2VK_API double s2vk_log_statistic(S2vkLog* log, int input, const char* name);

/* How many scores `input` has. */
S2VK_API int64_t s2vk_log_count(const S2vkLog* log, int input);

typedef struct S2vkWorstFrame {
    int64_t frame;
    double time;
    double score;
} S2vkWorstFrame;

/* Fills in up to S2VK_WORST_FRAMES frames, the lowest score first, and returns how many. */
S2VK_API int s2vk_log_worst(const S2vkLog* log, int input, S2vkWorstFrame* frames);

#ifdef __cplusplus
}
#endif

#endif /* SSIMULACRA2_VK_LOG_H */
