#include <algorithm>
#include <cmath>
#include <new>

#include "base/guard.hpp"
#include "report/run_log.hpp"
#include "ssimulacra2_vk_log.h"

namespace {

using s2vk::required;

template <class Body> S2vkStatus call_log(S2vkLog* log, Body&& body) {
    return log != nullptr ? s2vk::guarded(log->error, body) : S2VK_ERROR_INVALID;
}

/// Null for an input that the log does not have.
const s2vk::Series* series_of(const S2vkLog* log, int input) {
    if (log == nullptr || !log->opened) {
        return nullptr;
    }
    const std::vector<s2vk::Series>& all = log->opened->log().series();
    return input >= 0 && input < std::ssize(all) ? &all[input] : nullptr;
}

} // namespace

S2vkStatus s2vk_log_open(const S2vkLogSettings* settings, S2vkLog** log) {
    if (log == nullptr) {
        return S2VK_ERROR_INVALID;
    }
    *log = new (std::nothrow) S2vkLog;
    return *log != nullptr ? call_log(*log, [&] { (*log)->open(required(settings)); })
                           : S2VK_ERROR_MEMORY;
}

void s2vk_log_close(S2vkLog* log) {
    delete log;
}

const char* s2vk_log_error(const S2vkLog* log) {
    return log == nullptr ? "out of memory" : log->error.c_str();
}

S2vkStatus s2vk_log_describe(S2vkLog* log, const S2vkSetup* setup) {
    return call_log(log, [&] { log->run().describe(required(setup)); });
}

S2vkStatus s2vk_log_row(S2vkLog* log, const S2vkLogRow* row) {
    return call_log(log, [&] {
        const auto& [time, pairs] = required(row);
        log->run().add({time, {pairs, pairs + log->run().log().series().size()}});
    });
}

S2vkStatus s2vk_log_finish(S2vkLog* log, const S2vkLogTotals* totals) {
    return call_log(log, [&] {
        s2vk::Totals all{.fps = required(totals).fps, .cut_short = totals->cut_short != 0};
        for (const auto& [unpaired_distorted, unpaired_reference, moved] : totals->inputs) {
            all.inputs.push_back({unpaired_distorted, unpaired_reference, moved});
        }
        log->run().finish(all);
    });
}

const char* s2vk_statistic_name(int index) {
    const bool exists = index >= 0 && index < std::ssize(s2vk::statistic_names);
    return exists ? s2vk::statistic_names[index] : nullptr;
}

int s2vk_find_statistic(const char* name) {
    int index = -1;
    std::string unreported;
    s2vk::guarded(unreported, [&] { index = s2vk::find_statistic(&required(name)).value_or(-1); });
    return index;
}

double s2vk_log_statistic(S2vkLog* log, int input, const char* name) {
    double value = NAN;
    if (const s2vk::Series* series = series_of(log, input)) {
        s2vk::guarded(log->error,
                      [&] { value = s2vk::Statistics(series->scores())[&required(name)]; });
    }
    return value;
}

int64_t s2vk_log_count(const S2vkLog* log, int input) {
    const s2vk::Series* series = series_of(log, input);
    return series == nullptr ? 0 : std::ssize(series->scores());
}

int s2vk_log_worst(const S2vkLog* log, int input, S2vkWorstFrame* frames) {
    const s2vk::Series* series = series_of(log, input);
    if (series == nullptr || frames == nullptr) {
        return 0;
    }
    std::ranges::copy(series->worst(), frames);
    return static_cast<int>(series->worst().size());
}
