/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_LIKENESS_H
#define AVFILTER_SSIMULACRA2_VK_LIKENESS_H

/* Tells from thumbnails which reference frame a distorted frame was made from. */

#include "library.h"

enum {
    S2_REACH = 4,       /* frames either side of the nearest in time */
    S2_REACH_BACK = 64, /* at most, where FFmpeg is known to delay frames by more */
    S2_CANDIDATES = S2_REACH_BACK + 1 + S2_REACH,
    /* A choice depends on no more earlier frames than this, so that a segment with that lead-in
     * chooses as a single pass does. */
    S2_MEMORY = 24,

    S2_OUTLINE_BLOCK = 8,
    S2_OUTLINE_COLUMNS = S2VK_THUMBNAIL_WIDTH / S2_OUTLINE_BLOCK,
    S2_OUTLINE_CELLS = S2_OUTLINE_COLUMNS * (S2VK_THUMBNAIL_HEIGHT / S2_OUTLINE_BLOCK),
};

/* The share of a pair's outline error under which another frame may end the run. It is stricter
 * than what moves a pair. */
#define S2_BEYOND_DOUBT 0.25F

/* The means of a shape's blocks: small enough to keep, and to compare with many others. */
typedef struct S2Outline {
    float cells[S2_OUTLINE_CELLS];
} S2Outline;

/* A thumbnail split into brightness, contrast and shape, so that a fade or a change of levels is
 * not taken for another frame. */
typedef struct S2Sketch {
    S2vkThumbnail shape; /* mean 0 and variance 1, or all 0 where the picture is flat */
    S2Outline outline;
    float mean;
    float deviation;
} S2Sketch;

/* The last shift for which there was clear evidence. Starts zeroed. */
typedef struct S2Habit {
    int shift;
    int64_t frame;
} S2Habit;

/* Completes a sketch whose `shape` holds a plain thumbnail. */
void ff_s2_normalize_sketch(S2Sketch* sketch);

/* The mean squared difference. */
float ff_s2_outline_error(const S2Outline* a, const S2Outline* b);

/* The shift that frames up to this one have lately needed. */
int ff_s2_habitual_shift(const S2Habit* habit, int64_t frame);

/* Returns the shift from candidates[S2_REACH_BACK] to the right one. Missing candidates are NULL;
 * that one, or else the habitual one, must be there. */
int ff_s2_choose_shift(const S2Sketch* distorted, int64_t frame,
                       const S2Sketch* const candidates[S2_CANDIDATES], S2Habit* habit);

#endif /* AVFILTER_SSIMULACRA2_VK_LIKENESS_H */
