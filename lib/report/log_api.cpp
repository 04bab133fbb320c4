#include <algorithm>
#include <cmath>
#include <new>
#include <optional>

#include "base/guard.hpp"
#include "report/log.hpp"
#include "report/settings.hpp"
#include "ssimulacra2_vk_log.h"

using s2vk::Error;
using s2vk::Json;

struct S2vkLog {
    std::optional<s2vk::Log> files; // empty where opening failed
    Json options;
    Json setup;
    bool setup_changed = false; // since the last row
    std::string error;

    s2vk::Log& opened() {
        if (!files) {
            throw Error(S2VK_ERROR_INVALID, "the log could not be opened");
        }
        return *files;
    }

    /// NULL for an input that the log does not have.
    [[nodiscard]] const s2vk::Series* series(int input) const {
        const bool exists = files && input >= 0 && input < std::ssize(files->series());
        return exists ? &files->series()[input] : nullptr;
    }
};

S2vkStatus s2vk_log_open(const S2vkLogSettings* settings, S2vkLog** log) {
    *log = new (std::nothrow) S2vkLog;
    if (*log == nullptr) {
        return S2VK_ERROR_MEMORY;
    }
    return s2vk::guarded((*log)->error, [&] {
        if (settings->distorted_count < 1 || settings->distorted_count > S2VK_MAX_DISTORTED) {
            throw Error(S2VK_ERROR_INVALID, "a log takes 1 to " +
                                                std::to_string(S2VK_MAX_DISTORTED) +
                                                " distorted inputs");
        }
        (*log)->options = s2vk::options_json(*settings);
        (*log)
            ->files
            .emplace(std::span(settings->sinks, std::max(settings->sink_count, 0)),
                     settings->distorted_count)
            .set_settings((*log)->options);
    });
}

void s2vk_log_close(S2vkLog* log) {
    delete log;
}

const char* s2vk_log_error(const S2vkLog* log) {
    return log == nullptr ? "out of memory" : log->error.c_str();
}

S2vkStatus s2vk_log_describe(S2vkLog* log, const S2vkSetup* setup) {
    return s2vk::guarded(log->error, [&] {
        Json described = s2vk::setup_json(*setup);
        if (log->opened().started()) {
            log->setup_changed = log->setup_changed || described != log->setup;
        } else {
            Json settings = log->options;
            settings.update(described);
            log->opened().set_settings(std::move(settings));
        }
        log->setup = std::move(described);
    });
}

S2vkStatus s2vk_log_row(S2vkLog* log, const S2vkLogRow* row) {
    return s2vk::guarded(log->error, [&] {
        s2vk::Log& files = log->opened();
        if (std::exchange(log->setup_changed, false)) {
            Json change = {{"frameNum", row->pairs[0].frame}};
            change.update(log->setup);
            files.add_change(std::move(change));
        }
        files.add({row->time, {row->pairs, row->pairs + files.series().size()}});
    });
}

S2vkStatus s2vk_log_finish(S2vkLog* log, const S2vkLogTotals* totals) {
    return s2vk::guarded(log->error, [&] { log->opened().finish(*totals); });
}

const char* s2vk_statistic_name(int index) {
    const bool exists = index >= 0 && index < std::ssize(s2vk::statistic_names);
    return exists ? s2vk::statistic_names[index] : nullptr;
}

int s2vk_find_statistic(const char* name) {
    int index = -1;
    std::string unreported;
    s2vk::guarded(unreported, [&] { index = s2vk::find_statistic(name).value_or(-1); });
    return index;
}

double s2vk_log_statistic(S2vkLog* log, int input, const char* name) {
    double value = NAN;
    if (const s2vk::Series* series = log->series(input)) {
        s2vk::guarded(log->error, [&] { value = s2vk::Statistics(series->scores())[name]; });
    }
    return value;
}

int64_t s2vk_log_count(const S2vkLog* log, int input) {
    const s2vk::Series* series = log->series(input);
    return series == nullptr ? 0 : std::ssize(series->scores());
}

int s2vk_log_worst(const S2vkLog* log, int input, S2vkWorstFrame* frames) {
    const s2vk::Series* series = log->series(input);
    if (series == nullptr) {
        return 0;
    }
    std::ranges::copy(series->worst(), frames);
    return static_cast<int>(series->worst().size());
}
