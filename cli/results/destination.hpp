#pragma once

#include <iosfwd>
#include <optional>

#include "analysis/study.hpp"
#include "report/json.hpp"
#include "report/output_file.hpp"
#include "report_page/html_report.hpp"
#include "ssimulacra2_vk_log.h"

namespace s2vk {

/// Paths are empty where that output is not wanted.
struct Outputs {
    std::string log;
    S2vkLogFormat log_format = S2VK_LOG_AUTO;
    std::string stats_file;
    std::string report;
    size_t report_bytes = default_report_bytes;
    std::string summary;
    std::string pool;
    std::string anchor;
    std::optional<double> fail_under;

    /// The statistic that decides.
    [[nodiscard]] std::string deciding_pool() const { return pool.empty() ? "mean" : pool; }
};

bool same_file(const std::string& first, const std::string& second);

/// Where results go. Making one shows, before any work, whether they can.
class Destination {
public:
    Destination(const Outputs& outputs, std::vector<std::string> inputs);

    [[nodiscard]] std::vector<S2vkLogSink> sinks() const;
    [[nodiscard]] std::ostream& text() const;

    /// Prints the verdict and the tables, and then does as conclude().
    void present(std::span<const Study> clips);

    /// Prints the notes, and writes the summary and the report.
    void conclude(std::span<const Study> clips, Json summary);

    void write_summary(Json summary);
    void write_report(std::span<const Study> clips);

    /// Throws a GateFailure if the summary falls short of --fail-under.
    void judge() const;

private:
    const Outputs& outputs_;
    std::optional<OutputFile> report_;
    std::optional<OutputFile> summary_file_;
    Json summary_;
    bool output_is_taken_ = false;
};

} // namespace s2vk
