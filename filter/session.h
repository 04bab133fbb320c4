/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_SESSION_H
#define AVFILTER_SSIMULACRA2_VK_SESSION_H

/* One run of the filter: frames in, groups through the scorer, frames out. Where ffmpeg rebuilds
 * its graph, the session moves on to the new instance of the filter. */

#include "libavfilter/avfilter.h"

typedef struct S2Session S2Session;

/* On failure too, *session may be set and must be closed. */
int ff_s2_session_open(AVFilterContext* ctx, S2Session** session);

/* Ends the logs and prints the summary, if the run was cut short. Returns whether it was. */
int ff_s2_session_close(AVFilterContext* ctx, S2Session** session);

int ff_s2_session_activate(AVFilterContext* ctx, S2Session* session);

/* Makes activation output all it can and request nothing. Frames that still wait for others are
 * kept for the next graph, unless its first input will have another format. */
void ff_s2_session_drain(S2Session* session, int first_input_changes);

void ff_s2_session_move(AVFilterContext* new_ctx, S2Session* session);

#endif /* AVFILTER_SSIMULACRA2_VK_SESSION_H */
