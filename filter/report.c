/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report.h"

#include "libavutil/avstring.h"
#include "libavutil/bprint.h"
#include "libavutil/time.h"

#include "options.h"

typedef struct Text {
    char chars[64];
} Text;

/* With a point, whatever the locale of the program that hosts the filter. */
static Text decimal(double value, int places) {
    Text local;
    const int length = snprintf(local.chars, sizeof(local.chars), "%.*f", places, value);
    if (!isfinite(value) || length >= (int)sizeof(local.chars)) {
        return local;
    }
    Text text;
    snprintf(text.chars, sizeof(text.chars), "%.*s.%s", (int)strspn(local.chars, "-0123456789"),
             local.chars, local.chars + length - places);
    return text;
}

static int check(AVFilterContext* ctx, const S2Report* report, S2vkStatus status) {
    if (status >= 0) {
        return 0;
    }
    av_log(ctx, AV_LOG_ERROR, "%s\n", s2vk_log_error(report->log));
    return ff_s2_error_code(status);
}

int ff_s2_report_init(AVFilterContext* ctx, S2Report* report) {
    const S2Options* options = ctx->priv;
    const S2vkLogSink sinks[] = {
        {options->log_path, options->log_format},
        {options->stats_file, S2VK_LOG_STATS},
    };
    const S2vkLogSettings settings = {
        .sinks = sinks,
        .sink_count = FF_ARRAY_ELEMS(sinks),
        .distorted_count = options->distorted_count,
        .mode = options->mode,
        .chroma = options->chroma,
        .sync = ff_s2_sync_name(options->sync),
        .offset = options->offset,
        .subsample = options->subsample,
        .segment = {options->window_start, FFMAX(options->window_end, 0)},
    };
    return check(ctx, report, s2vk_log_open(&settings, &report->log));
}

void ff_s2_report_uninit(S2Report* report) {
    s2vk_log_close(report->log);
    report->log = NULL;
}

static void warn_of_lost_alpha(AVFilterContext* ctx, const S2vkInputs* inputs) {
    for (int i = 0; i < inputs->distorted_count; i++) {
        if (inputs->reference.has_alpha && !inputs->distorted[i].has_alpha) {
            av_log(ctx, AV_LOG_WARNING,
                   "The reference has alpha and %s has none, so any transparency counts as an "
                   "error. To ignore it, remove the reference's alpha with the format filter.\n",
                   ff_s2_input_name(ctx, i));
        }
    }
}

int ff_s2_report_setup(AVFilterContext* ctx, S2Report* report, const S2vkSetup* setup) {
    if (!report->rows) {
        warn_of_lost_alpha(ctx, &setup->inputs);
        report->start_time = av_gettime_relative();
    }
    if (setup->backend == S2VK_BACKEND_CPU) {
        av_log(ctx, AV_LOG_INFO, "Back end: cpu (%s)\n", setup->device);
    } else {
        av_log(ctx, AV_LOG_INFO, "Back end: vulkan (%s), xyb=%s%s\n", setup->device,
               setup->xyb == S2VK_XYB_GPU ? "gpu" : "cpu",
               setup->emulated_fma ? ", emulated fma" : "");
    }
    return check(ctx, report, s2vk_log_describe(report->log, setup));
}

void ff_s2_report_icc_profile(AVFilterContext* ctx, S2Report* report, const S2Picture* picture) {
    const AVFrameSideData* profile =
        av_frame_get_side_data(picture->frame, AV_FRAME_DATA_ICC_PROFILE);
    if (!profile || report->icc_warnings >> picture->input & 1) {
        return;
    }
    report->icc_warnings |= 1U << picture->input;
    const AVDictionaryEntry* name = av_dict_get(profile->metadata, "name", NULL, 0);
    av_log(ctx, AV_LOG_WARNING,
           "The ICC profile%s%s%s of %s is not applied. If it is not sRGB, give the colours with "
           "the transfer and primaries options.\n",
           name ? " '" : "", name ? name->value : "", name ? "'" : "",
           ff_s2_input_name(ctx, picture->input));
}

static int add_metadata(AVFrame* frame, int input, const S2vkScore* score) {
    const struct {
        const char* name;
        double value;
    } entries[] = {
        {"score", score->score},
        {"structure", score->structure},
        {"artifact", score->artifact},
        {"detail_loss", score->detail_loss},
    };
    for (size_t i = 0; i < FF_ARRAY_ELEMS(entries); i++) {
        char key[64] = "lavfi.ssimulacra2.";
        if (input > 0) {
            av_strlcatf(key, sizeof(key), "%d.", input);
        }
        av_strlcat(key, entries[i].name, sizeof(key));
        const Text value = decimal(entries[i].value, 6);
        const int ret = av_dict_set(&frame->metadata, key, value.chars, 0);
        if (ret < 0) {
            return ret;
        }
    }
    return 0;
}

int ff_s2_report_job(AVFilterContext* ctx, S2Report* report, const S2Job* job) {
    const S2Options* options = ctx->priv;
    const S2Group* group = &job->group;
    const S2Picture* first_present = NULL;
    S2vkLogRow row = {0};
    for (int i = 0; i < options->distorted_count; i++) {
        const S2Picture* picture = group->distorted[i];
        if (!picture) {
            continue;
        }
        if (!first_present) {
            first_present = picture;
            row.time = picture->time / (double)AV_TIME_BASE;
            row.pairs[0] = (S2vkLogPair){{0}, picture->number, group->reference->number};
        }
        const S2vkScore* score = &job->result.scores[i];
        row.pairs[i] = (S2vkLogPair){*score, picture->number, group->reference->number};
        const int ret =
            group->distorted[0] ? add_metadata(group->distorted[0]->frame, i, score) : 0;
        if (ret < 0) {
            return ret;
        }
    }
    report->rows++;
    return check(ctx, report, s2vk_log_row(report->log, &row));
}

static void warn_of_pairing(AVFilterContext* ctx, const char* label, const S2Pairing* pairing,
                            int input) {
    const S2Track* track = &pairing->tracks[input];
    const S2vkPairingCounts* counts = &track->counts;
    if (counts->moved) {
        av_log(ctx, AV_LOG_WARNING,
               "%sMoved %" PRId64 " of %" PRId64 " pairs off the reference frame nearest in time, "
               "because the pictures match another. sync=time turns this off.\n",
               label, counts->moved, track->clock.timed - counts->unpaired_distorted);
    }
    if (counts->unpaired_distorted || counts->unpaired_reference) {
        av_log(ctx, AV_LOG_WARNING,
               "%sUnpaired and not scored: %" PRId64 " of %" PRId64 " distorted frames, %" PRId64
               " of %" PRId64 " reference frames.\n",
               label, counts->unpaired_distorted, track->clock.timed, counts->unpaired_reference,
               pairing->references.clock.timed);
    }
}

static void print_spread(AVFilterContext* ctx, const char* label, S2vkLog* log, int input) {
    static const char* const spread[] = {"min", "p5", "median", "p95", "max", "stddev"};
    AVBPrint line;
    av_bprint_init(&line, 0, AV_BPRINT_SIZE_AUTOMATIC);
    for (size_t i = 0; i < FF_ARRAY_ELEMS(spread); i++) {
        const Text value = decimal(s2vk_log_statistic(log, input, spread[i]), 2);
        av_bprintf(&line, "%s %s %s", i ? "," : "", spread[i], value.chars);
    }
    av_log(ctx, AV_LOG_INFO, "%sSpread of %" PRId64 " frames:%s\n", label,
           s2vk_log_count(log, input), line.str);

    av_bprint_clear(&line);
    S2vkWorstFrame worst[S2VK_WORST_FRAMES];
    const int count = s2vk_log_worst(log, input, worst);
    for (int i = 0; i < count; i++) {
        const Text time = decimal(worst[i].time, 3);
        const Text score = decimal(worst[i].score, 2);
        av_bprintf(&line, "%s %" PRId64 " at %s s (%s)", i ? "," : "", worst[i].frame, time.chars,
                   score.chars);
    }
    av_log(ctx, AV_LOG_INFO, "%sWorst frames:%s\n", label, line.str);
}

static void print_summary(AVFilterContext* ctx, const char* label, S2vkLog* log, int input) {
    const S2Options* options = ctx->priv;
    const int64_t count = s2vk_log_count(log, input);
    if (!count) {
        av_log(ctx, s2_is_segment(options) ? AV_LOG_INFO : AV_LOG_WARNING,
               "%sNo frames were scored%s.\n", label,
               options->sync == S2_SYNC_PTS ? "; sync=pts needs timestamps that overlap" : "");
        return;
    }
    if (count > 1) {
        print_spread(ctx, label, log, input);
    }
    const double pooled = s2vk_log_statistic(log, input, options->pool);
    if (isnan(pooled)) {
        av_log(ctx, AV_LOG_WARNING, "%sThe %s is undefined, since some scores are not positive.\n",
               label, options->pool);
        return;
    }
    const Text score = decimal(pooled, 6);
    av_log(ctx, AV_LOG_INFO, "%sSSIMULACRA2 score: %s\n", label, score.chars);
}

int ff_s2_report_finish(AVFilterContext* ctx, S2Report* report, const S2Pairing* pairing,
                        int cut_short) {
    const S2Options* options = ctx->priv;
    const int64_t elapsed = FFMAX(av_gettime_relative() - report->start_time, 1);
    S2vkLogTotals totals = {
        .fps = report->rows * (double)AV_TIME_BASE / elapsed,
        .cut_short = cut_short,
    };
    for (int i = 0; i < options->distorted_count; i++) {
        totals.inputs[i] = pairing->tracks[i].counts;
    }
    const int ret = check(ctx, report, s2vk_log_finish(report->log, &totals));
    if (ret < 0) {
        return ret;
    }

    for (int i = 0; i < options->distorted_count; i++) {
        char label[32] = "";
        if (options->distorted_count > 1) {
            snprintf(label, sizeof(label), "input %d: ", i);
        }
        /* A segment's counts mean something only once they are added up. */
        if (!s2_is_segment(options)) {
            warn_of_pairing(ctx, label, pairing, i);
        }
        print_summary(ctx, label, report->log, i);
    }
    return 0;
}
