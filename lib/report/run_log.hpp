#pragma once

#include <optional>

#include "base/error.hpp"
#include "report/log.hpp"

namespace s2vk {

/// The log of a run in progress, whose settings follow the engine's.
class RunLog {
public:
    explicit RunLog(const S2vkLogSettings& settings);

    /// Once rows exist, a different setup is listed as a change that starts at the next row.
    void describe(const S2vkSetup& setup);

    void add(const Row& row);
    void finish(const Totals& totals) { log_.finish(totals); }

    [[nodiscard]] const Log& log() const { return log_; }

private:
    Json options_;
    Log log_;
    Json setup_;
    bool setup_changed_ = false; ///< Since the last row.
};

} // namespace s2vk

struct S2vkLog {
    std::optional<s2vk::RunLog> opened; ///< Empty where opening failed.
    std::string error;

    void open(const S2vkLogSettings& settings) { opened.emplace(settings); }

    s2vk::RunLog& run() {
        if (!opened) {
            throw s2vk::Error(S2VK_ERROR_INVALID, "the log could not be opened");
        }
        return *opened;
    }
};
