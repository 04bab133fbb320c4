/* Scores whole videos: frames and their times go in, and rows come out, paired and logged.
 *
 *   s2vk_session_open
 *   s2vk_session_pull     a row, or which input is needed next
 *   s2vk_session_push     a frame of that input; s2vk_session_end where it has no more
 *   s2vk_session_finish   once pull gives S2VK_EMPTY, or to stop early
 *   s2vk_session_close
 *
 * An input is a distorted input's index or S2VK_REFERENCE. Frames may come in any order across the
 * inputs, but giving only what pull asks for bounds how many are held. Every failure is final.
 * One thread at a time may use a session, and its callbacks run inside these calls.
 */
#ifndef SSIMULACRA2_VK_SESSION_H
#define SSIMULACRA2_VK_SESSION_H

#include "ssimulacra2_vk_log.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum S2vkSync {
    S2VK_SYNC_AUTO,  /* by time, with the clock corrected by the pictures */
    S2VK_SYNC_TIME,  /* by the time since each input's first frame */
    S2VK_SYNC_PTS,   /* by the timestamps as they are */
    S2VK_SYNC_INDEX, /* the Nth frame with the Nth */
} S2vkSync;

/* How a distorted input of another size is read. The session sets its format's placement. */
typedef enum S2vkAlign {
    S2VK_ALIGN_AUTO,  /* as the pictures show */
    S2VK_ALIGN_SCALE, /* as a scaled copy, whatever its shape */
    S2VK_ALIGN_CROP,  /* as a cropped or padded copy, where it fits best */
} S2vkAlign;

/* ---- Notes ---- */

typedef enum S2vkNoteKind {
    /* Given at the finish. */
    S2VK_NOTE_SHIFT,       /* from `frame` on, partners are `count` reference frames later */
    S2VK_NOTE_MORE_SHIFTS, /* `count` more, which only the log lists */
    S2VK_NOTE_LEAD_IN,     /* the first `count` frames come before the reference's first */
    S2VK_NOTE_MISSING,     /* `count` frames */
    S2VK_NOTE_REPEATED,    /* `count` frames */
    S2VK_NOTE_UNPAIRED,    /* `frame` frames of the input, and `reference_frame` of the reference */
    S2VK_NOTE_EVEN_STEP,   /* subsampling by `count` favours an encoder's best frames */

    /* The cause of a failure. In the first three, `frame` shows `reference_frame`. */
    S2VK_NOTE_NEEDS_OFFSET,      /* the offset `count` mends it */
    S2VK_NOTE_NEEDS_INDEX,       /* S2VK_SYNC_INDEX mends it */
    S2VK_NOTE_OUT_OF_STEP,       /* it began in mid-stream, and no setting mends it */
    S2VK_NOTE_NO_FRAMES,         /* `count` frames came, and all were skipped */
    S2VK_NOTE_FIRST_TIME_MISSED, /* the first frame's timestamp is `count` microseconds */
    S2VK_NOTE_CHECK_FAILED,      /* the frame at check_time is number `frame`, not `count` */
    S2VK_NOTE_NEEDS_ALIGN,       /* the pictures do not tell scaling from cropping or padding */
    S2VK_NOTE_OUT_OF_SHAPE, /* it is scaled to another shape; S2VK_ALIGN_SCALE scales it back */
    S2VK_NOTE_DEINTERLACED, /* and the reference is not */
    S2VK_NOTE_TELECINED,    /* the reference is, and the input is its film */
} S2vkNoteKind;

typedef struct S2vkNote {
    S2vkNoteKind kind;
    int input;
    int64_t count;
    int64_t frame;
    int64_t reference_frame;
    const char* text; /* in English, with options as the FFmpeg filter spells them */
    /* For NEEDS_ALIGN and OUT_OF_SHAPE: the unscaled input where it fits best, and the reference.
     */
    S2vkArea area;
    S2vkArea reference_area;
} S2vkNote;

/* ---- Session ---- */

/* After a seek, these keep the whole file's clock and frame numbers. Times are in microseconds. */
typedef struct S2vkLandmarks {
    int has_first_time;
    int64_t first_time;  /* frames before this timestamp are ignored; one must have it */
    int64_t first_frame; /* the number of the first frame that counts */
    int has_clock_start;
    int64_t clock_start; /* the timestamp of time 0 */
    int has_check;
    int64_t check_time; /* the frame with this timestamp must get the number check_frame */
    int64_t check_frame;
} S2vkLandmarks;

/* Start `engine` from s2vk_default_settings. Zero is the default of the rest but distorted_count.
 */
typedef struct S2vkSessionSettings {
    S2vkSettings engine;
    const S2vkLogSink* sinks;
    int sink_count;
    int distorted_count;

    S2vkAlign align;
    S2vkSync sync;
    int64_t offset;     /* reference frames to skip; negative: distorted ones */
    int subsample;      /* every Nth frame is scored; 0 means 1 */
    int shortest;       /* stop when the shorter input ends, without counting the other's rest */
    S2vkSegment window; /* the reference frames to score and count */
    S2vkLandmarks reference_landmarks;
    S2vkLandmarks distorted_landmarks[S2VK_MAX_DISTORTED];

    /* Each is optional. */
    void (*note)(void* opaque, const S2vkNote* note);
    /* The session is done with a frame. */
    void (*release)(void* opaque, void* handle);
    /* Gives a Vulkan frame's pixels in host memory, valid until its release, where the back end
     * cannot read it in place. Returns a negative number on failure. */
    int (*download)(void* opaque, void* handle, S2vkPicture* picture);
    void* opaque;
} S2vkSessionSettings;

typedef struct S2vkSession S2vkSession;

/* On failure too, *session is set (unless memory ran out): read its error, then close it. */
S2VK_API S2vkStatus s2vk_session_open(const S2vkSessionSettings* settings, S2vkSession** session);

/* Releases every frame. Logs end as s2vk_log_close ends them. Takes NULL. */
S2VK_API void s2vk_session_close(S2vkSession* session);

/* The failure's cause. Takes NULL. */
S2VK_API const char* s2vk_session_error(const S2vkSession* session);

#define S2VK_NO_PTS INT64_MIN

typedef struct S2vkRational {
    int num;
    int den;
} S2vkRational;

/* The clock runs on across a jump. */
typedef enum S2vkContinuity {
    S2VK_CONTINUOUS, /* a step back of over 0.5 s is a jump */
    S2VK_MAY_JUMP,   /* as in MPEG-TS: so is one back of 0.1 s, or forward of 10 s */
    S2VK_RESTARTED,  /* whatever made the timestamps has started again: so is any step back */
} S2vkContinuity;

typedef struct S2vkTiming {
    int64_t pts;
    int64_t duration; /* 0: unknown */
    S2vkRational time_base;
    S2vkRational frame_rate; /* the stream's; 0: unknown */
    S2vkContinuity continuity;
} S2vkTiming;

typedef struct S2vkFrame {
    S2vkFormat format; /* may change from one frame to the next */
    S2vkPicture picture;
    S2vkTiming timing;
    int unscored; /* of the first input: its row, and the rows up to its next, get no scores */
    void* handle; /* yours */
} S2vkFrame;

/* The picture must stay valid until its handle is released, which happens on failure too. */
S2VK_API S2vkStatus s2vk_session_push(S2vkSession* session, int input, const S2vkFrame* frame);

S2VK_API S2vkStatus s2vk_session_end(S2vkSession* session, int input);

/* A reference frame with the frames that met it. Every frame of the first input comes out in one
 * row, in order, even if it has no score. Pointers and handles last until the next pull. */
typedef struct S2vkSessionRow {
    S2vkLogRow row;
    void* handles[S2VK_MAX_DISTORTED]; /* NULL where an input has no frame in the row */
    const uint8_t* heat_map;           /* with the heat_map setting: R, G, B, with no padding */
    int heat_map_width;
    int heat_map_height;
} S2vkSessionRow;

typedef enum S2vkPace {
    S2VK_PACE_NORMAL, /* ask for more frames while earlier ones are being scored */
    S2VK_PACE_WAIT,   /* none can be had for now: first give every row that is already paired */
    S2VK_PACE_FLUSH,  /* also pair the first input's frames now, by what has come so far */
} S2vkPace;

/* Gives a row; or S2VK_AGAIN, with the input to push or end in *needed; or S2VK_EMPTY at the end.
 */
S2VK_API S2vkStatus s2vk_session_pull(S2vkSession* session, S2vkPace pace, S2vkSessionRow* row,
                                      int* needed);

/* Completes the logs and gives the notes. Before S2VK_EMPTY, the run is logged as cut short. */
S2VK_API S2vkStatus s2vk_session_finish(S2vkSession* session);

/* The session's own log, for its statistics. */
S2VK_API S2vkLog* s2vk_session_log(S2vkSession* session);

#ifdef __cplusplus
}
#endif

#endif /* SSIMULACRA2_VK_SESSION_H */
