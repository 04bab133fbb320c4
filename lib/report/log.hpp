#pragma once

#include <list>
#include <span>
#include <vector>

#include "report/json.hpp"
#include "report/output_file.hpp"
#include "report/row.hpp"
#include "report/statistics.hpp"
#include "report/totals.hpp"

namespace s2vk {

/// Never auto: that goes by the path's extension.
S2vkLogFormat format_of(const S2vkLogSink& sink);

/// One input's scores, as the rows print them.
class Series {
public:
    void add(const S2vkWorstFrame& frame);

    [[nodiscard]] const std::vector<double>& scores() const { return scores_; }
    /// Up to S2VK_WORST_FRAMES, the lowest first.
    [[nodiscard]] const std::vector<S2vkWorstFrame>& worst() const { return worst_; }

private:
    std::vector<double> scores_;
    std::vector<S2vkWorstFrame> worst_;
};

/// Writes a run to any number of files, in the formats of docs/logs.md.
class Log {
public:
    Log(std::span<const S2vkLogSink> sinks, size_t inputs);
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    /// Ends files that have rows as a run cut short, and leaves the others as they were.
    ~Log();

    /// Goes at the top, so it counts only before the first row.
    void set_settings(Json settings) { settings_ = std::move(settings); }
    [[nodiscard]] const Json& settings() const { return settings_; }
    [[nodiscard]] bool started() const { return started_; }

    /// Lists settings that hold from the frame that the object's "frameNum" names.
    void add_change(Json change) { changes_.push_back(std::move(change)); }
    [[nodiscard]] const Json& changes() const { return changes_; }

    void add(const Row& row);
    void finish(const Totals& totals);

    [[nodiscard]] const std::vector<Series>& series() const { return series_; }

private:
    struct Sink {
        Sink(const char* path, S2vkLogFormat wanted);

        S2vkLogFormat format;
        OutputFile file;
    };

    void start();
    /// Drops a sink that fails, carries on with the others, then throws the first failure.
    template <class Write> void for_each_sink(const Write& write);
    [[nodiscard]] Json summary(const Totals& totals) const;

    std::list<Sink> sinks_;
    std::vector<Series> series_;
    Json settings_ = Json::object();
    Json changes_ = Json::array();
    std::vector<size_t> others_; ///< Of other_metrics, those that the settings name.
    bool started_ = false;
    bool has_rows_ = false;
    bool finished_ = false;
};

} // namespace s2vk
