/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_QUEUE_H
#define AVFILTER_SSIMULACRA2_VK_QUEUE_H

/* A queue of pictures, which it owns. */

#include "libavutil/fifo.h"
#include "libavutil/refstruct.h"

#include "picture.h"

static inline AVFifo* s2_queue_alloc(void) {
    return av_fifo_alloc2(16, sizeof(S2Picture*), 0);
}

/* Takes the picture, on failure too. It grows without limit: an encoder that feeds the other input
 * decides how many frames have to wait. */
static inline int s2_queue_push(AVFifo* queue, S2Picture* picture) {
    const int ret = av_fifo_can_write(queue) ? 0 : av_fifo_grow2(queue, av_fifo_can_read(queue));
    if (ret < 0) {
        av_refstruct_unref(&picture);
        return ret;
    }
    return av_fifo_write(queue, &picture, 1);
}

/* NULL outside the queue. */
static inline S2Picture* s2_queue_at(const AVFifo* queue, int64_t index) {
    S2Picture* picture = NULL;
    if (index >= 0) {
        av_fifo_peek(queue, &picture, 1, index);
    }
    return picture;
}

/* NULL where it is empty. */
static inline S2Picture* s2_queue_pop(AVFifo* queue) {
    S2Picture* picture = NULL;
    av_fifo_read(queue, &picture, 1);
    return picture;
}

static inline void s2_queue_free(AVFifo** queue) {
    while (*queue && av_fifo_can_read(*queue)) {
        S2Picture* picture = s2_queue_pop(*queue);
        av_refstruct_unref(&picture);
    }
    av_fifo_freep2(queue);
}

#endif /* AVFILTER_SSIMULACRA2_VK_QUEUE_H */
