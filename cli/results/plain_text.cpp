#include "results/plain_text.hpp"

#include <algorithm>
#include <format>
#include <ostream>

#include "analysis/contests.hpp"
#include "report/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

constexpr auto right = Table::right;

/// Empty where the entry has no such key.
std::string figure(const Json& entry, const std::string& key, int decimals) {
    if (!entry.contains(key)) {
        return "";
    }
    return std::isnan(entry[key].get<double>()) ? "-" : fixed(entry[key], decimals);
}

std::string count(int64_t frames) {
    return frames > 0 ? std::to_string(frames) : "";
}

std::string seconds(double time) {
    return std::isnan(time) ? "" : fixed(time, 1);
}

void print_encodes(std::ostream& out, std::span<const Study> clips, const Json& entries,
                   const std::string& pool) {
    Table table({{"Clip"},
                 {"Encode"},
                 {"Group"},
                 {"kb/s", right},
                 {"Frames", right},
                 {"Missing", right},
                 {"Repeated", right},
                 {"Mean", right},
                 {"Median", right},
                 {"5th pct", right},
                 {pool, right},
                 {"Worst", right},
                 {"at frame"},
                 {"PSNR", right},
                 {"SSIM", right},
                 {"XPSNR", right},
                 {"CPU s", right},
                 {"Hull"}});
    auto next_entry = entries.begin();
    for (const Study& clip : clips) {
        for (const Encode& encode : clip.encodes) {
            const Json& entry = *next_entry++;
            const Sample& worst = encode.worst();
            table.add(
                {clips.size() > 1 ? clip.reference.label : "", encode.source.label, encode.group,
                 figure(entry, "kbps", 1), std::to_string(encode.samples.size()),
                 count(encode.tally.missing), count(encode.tally.repeated),
                 figure(entry, "mean", 3), figure(entry, "median", 3), figure(entry, "p5", 3),
                 figure(entry, pool, 3), figure(entry, "min", 3),
                 std::to_string(worst.frame) +
                     (std::isnan(worst.time) ? "" : " (" + clock_text(worst.time, 2) + ")"),
                 figure(entry, "psnr", 3), figure(entry, "ssim", 5), figure(entry, "xpsnr", 3),
                 seconds(encode.cpu_seconds), entry["on_hull"] == true ? "*" : ""});
        }
    }
    table.print(out);
}

void print_contests(std::ostream& out, const Study& study) {
    Table table({{"A"},
                 {"B"},
                 {"Mean A-B", right},
                 {"95% interval", right},
                 {"A wins", right},
                 {"B wins", right}});
    for (const auto& [first, second, difference] : nearest_contests(study)) {
        const auto& interval = difference.interval;
        const auto share = [](double part) {
            return std::isnan(part) ? "-" : fixed(100 * part, 1) + "%";
        };
        table.add({study.encodes[first].source.label, study.encodes[second].source.label,
                   difference.frames == 0 ? "-" : signed_text(difference.mean, 3),
                   interval
                       ? signed_text(interval->low, 3) + " to " + signed_text(interval->high, 3)
                       : "too few frames",
                   share(difference.won), share(difference.lost)});
    }
    table.print_as_paragraph(out);
}

std::string range_words(const Json& rate) {
    return figure(rate, "lowest_score", 2) + " to " + figure(rate, "highest_score", 2);
}

void print_rate_table(std::ostream& out, Json rates) {
    // Each group's clips, then its total.
    std::stable_sort(rates.begin(), rates.end(), [](const Json& one, const Json& other) {
        return one["group"] < other["group"];
    });
    Table table({{"Group"}, {"Against"}, {"Clip"}, {"BD-rate", right}, {"Over scores"}});
    for (const Json& rate : rates) {
        const bool is_total = rate["clip"].is_null();
        const bool lacks_rate = rate.contains("reason");
        table.add({rate["group"], rate["anchor"],
                   is_total ? "mean of " + to_text(rate["clips"]) : rate.value("clip", ""),
                   lacks_rate ? "none" : signed_text(rate["percent"], 2) + "%",
                   lacks_rate ? rate.value("reason", "")
                   : is_total ? ""
                              : range_words(rate)});
    }
    table.print_as_paragraph(out);
}

void print_switch_points(std::ostream& out, const Json& points, bool names_clips) {
    Table table({{"Clip"}, {"Group"}, {"Switch"}, {"at kb/s", right}, {"Score", right}});
    for (const Json& point : points) {
        table.add({names_clips ? point.value("clip", "") : "", point["group"],
                   to_text(point["from_height"]) + "p to " + to_text(point["to_height"]) + "p",
                   figure(point, "kbps", 1), figure(point, "score", 2)});
    }
    table.print_as_paragraph(out);
}

void print_times(std::ostream& out, const Json& groups) {
    Table table({{"Group"}, {"Encodes", right}, {"CPU s", right}, {"Wall s", right}});
    for (const Json& group : groups) {
        if (const std::string cpu = seconds(group["cpu_seconds"]); !cpu.empty()) {
            table.add(
                {group["group"], to_text(group["encodes"]), cpu, seconds(group["wall_seconds"])});
        }
    }
    table.print_as_paragraph(out);
}

} // namespace

void print_tables(std::ostream& out, std::span<const Study> clips, const Json& summary,
                  const std::string& pool) {
    print_encodes(out, clips, summary["encodes"], lower_case(pool));
    if (summary["complete"] == false) {
        out << "INCOMPLETE: these are only the frames up to where the run was cut short.\n";
    }
    if (clips.size() == 1) {
        print_contests(out, clips[0]);
    }
    print_switch_points(out, summary["switch_points"], clips.size() > 1);
    if (summary["encodes"].size() > 1) {
        print_times(out, summary["groups"]);
    }
    if (clips.size() == 1) {
        print_bd_rates(out, summary["bd_rates"]);
    } else {
        print_rate_table(out, summary["bd_rates"]);
    }
}

void print_bd_rates(std::ostream& out, const Json& rates) {
    out << (rates.empty() ? "" : "\n");
    for (const Json& rate : rates) {
        out << printable(std::format("BD-rate of {} against {}: {}", rate.value("group", ""),
                                     rate.value("anchor", ""),
                                     rate.contains("reason")
                                         ? "none, as " + rate.value("reason", "")
                                         : signed_text(rate["percent"], 2) + "% over scores " +
                                               range_words(rate)))
            << "\n";
    }
}

} // namespace s2vk
