/* SPDX-License-Identifier: LGPL-2.1-or-later */

#ifndef AVFILTER_SSIMULACRA2_VK_REPORT_H
#define AVFILTER_SSIMULACRA2_VK_REPORT_H

/* What users read: frame metadata, the log files, warnings and the summary. */

#include "pairing.h"

typedef struct S2Report {
    S2vkLog* log;
    int64_t rows;
    int64_t start_time;
    unsigned icc_warnings; /* a bit for each input */
} S2Report;

int ff_s2_report_init(AVFilterContext* ctx, S2Report* report);

/* Without ff_s2_report_finish, logs that have rows are ended, and others are left as they were. */
void ff_s2_report_uninit(S2Report* report);

int ff_s2_report_setup(AVFilterContext* ctx, S2Report* report, const S2vkSetup* setup);

/* Warns, once for each input, of a profile that the score ignores. */
void ff_s2_report_icc_profile(AVFilterContext* ctx, S2Report* report, const S2Picture* picture);

/* Logs a scored job, and adds its scores to the first input's frame. */
int ff_s2_report_job(AVFilterContext* ctx, S2Report* report, const S2Job* job);

int ff_s2_report_finish(AVFilterContext* ctx, S2Report* report, const S2Pairing* pairing,
                        int cut_short);

#endif /* AVFILTER_SSIMULACRA2_VK_REPORT_H */
