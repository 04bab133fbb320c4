#include "results/destination.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "analysis/summary.hpp"
#include "analysis/verdict.hpp"
#include "report/text.hpp"
#include "results/csv.hpp"
#include "results/gate.hpp"
#include "results/plain_text.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

/// A note is given with the clips that it concerns, unless that is all of them.
void tell_caveats(std::span<const Study> clips) {
    std::vector<std::string> caveats;
    std::map<std::string, std::vector<std::string>> concerned;
    for (const Study& clip : clips) {
        for (const std::string& caveat : clip.caveats) {
            if (!concerned.contains(caveat)) {
                caveats.push_back(caveat);
            }
            concerned[caveat].push_back(clip.reference.label);
        }
    }
    for (const std::string& caveat : caveats) {
        const std::vector<std::string>& labels = concerned[caveat];
        tell(printable((labels.size() == clips.size() ? "Note" : "Note on " + some_names(labels)) +
                       ": " + caveat));
    }
}

} // namespace

bool same_file(const std::string& first, const std::string& second) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    return first == second || fs::equivalent(first, second, unknown) ||
           fs::absolute(first).lexically_normal() == fs::absolute(second).lexically_normal();
}

Destination::Destination(const Outputs& outputs, std::vector<std::string> inputs)
    : outputs_(outputs) {
    std::erase(inputs, "-");
    for (const std::string* path :
         {&outputs.log, &outputs.stats_file, &outputs.report, &outputs.summary}) {
        if (path->empty()) {
            continue;
        }
        if (std::ranges::any_of(inputs, [&](auto& other) { return same_file(*path, other); })) {
            throw std::runtime_error("'" + *path + "' is also an input or another output");
        }
        inputs.push_back(*path);
        output_is_taken_ = output_is_taken_ || *path == "-";
    }
    if (!outputs.report.empty()) {
        report_.emplace(outputs.report);
    }
    if (!outputs.summary.empty()) {
        summary_file_.emplace(outputs.summary);
    }
}

std::vector<S2vkLogSink> Destination::sinks() const {
    std::vector<S2vkLogSink> sinks{{outputs_.log.c_str(), outputs_.log_format},
                                   {outputs_.stats_file.c_str(), S2VK_LOG_STATS}};
    std::erase_if(sinks, [](const S2vkLogSink& sink) { return *sink.path == '\0'; });
    return sinks;
}

std::ostream& Destination::text() const {
    return output_is_taken_ ? std::cerr : std::cout;
}

void Destination::present(std::span<const Study> clips) {
    Json summary = summarise(clips);
    for (const std::string& sentence : verdict(clips, summary)) {
        text() << printable(sentence) << ".\n";
    }
    text() << "\n";
    print_tables(text(), clips, summary, outputs_.pool);
    conclude(clips, std::move(summary));
}

void Destination::conclude(std::span<const Study> clips, Json summary) {
    text().flush();
    tell_caveats(clips);
    write_summary(std::move(summary));
    write_report(clips);
}

void Destination::write_summary(Json summary) {
    summary_ = std::move(summary);
    if (summary_file_) {
        summary_file_->replace(lower_case(outputs_.summary).ends_with(".csv")
                                   ? summary_csv(summary_)
                                   : to_text(summary_, /*indent=*/2) + "\n");
    }
}

void Destination::write_report(std::span<const Study> clips) {
    if (!report_) {
        return;
    }
    const Report report = html_report(clips, outputs_.report_bytes);
    for (const std::string& note : report.notes) {
        tell(printable("Note: " + note));
    }
    report_->replace(report.html);
}

void Destination::judge() const {
    if (outputs_.fail_under) {
        check_gate(summary_, outputs_.deciding_pool(), *outputs_.fail_under);
    }
}

} // namespace s2vk
