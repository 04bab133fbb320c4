#pragma once

#include "logs/record.hpp"
#include "report/run_log.hpp"
#include "scoring/run.hpp"

namespace s2vk {

/// Keeps a run's rows, and writes them to the logs as soon as they are sure to stand.
class Recorder final : public RowSink {
public:
    /// `more_settings` are the command's own. Rows wait for them.
    Recorder(const ScoreRequest& request, size_t encodes, std::span<const S2vkLogSink> sinks,
             std::shared_future<Json> more_settings, Console& console);

    /// Forgets the rows so far. With `may_start_again`, rows wait until the pairing is confirmed.
    void start(const pairing::Settings& pairing, bool may_start_again);
    [[nodiscard]] bool has_written() const { return log_.started(); }

    /// The rows so far will come again, and are kept once.
    void rewind();

    void describe(const S2vkSetup& setup) override;
    void add(Row row, bool is_confirmed) override;

    Record finish(const Outcome& outcome);

    /// Ends the logs as cut short, if there are rows.
    void abandon();

private:
    void write();
    void end_logs();

    const ScoreRequest& request_;
    std::shared_future<Json> more_settings_;
    Console& console_;
    Log log_;
    std::unique_ptr<RunLog> settings_; ///< Follows the engine's setups, and writes nothing.
    Record record_;
    size_t repeats_ = 0;
    size_t written_ = 0;
    bool is_holding_ = false;
};

} // namespace s2vk
