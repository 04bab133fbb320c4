#include "results/plain_text.hpp"

#include <ostream>

#include "report/statistics.hpp"
#include "report/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

constexpr auto right = Table::right;

std::string figure(double value, int decimals) {
    return std::isnan(value) ? "-" : fixed(value, decimals);
}

std::string count(int64_t frames) {
    return frames > 0 ? std::to_string(frames) : "";
}

void print_encodes(std::ostream& out, const Study& study, const std::string& pool) {
    Table table({{"Encode"},
                 {"Group"},
                 {"kb/s", right},
                 {"Frames", right},
                 {"Missing", right},
                 {"Repeated", right},
                 {"Mean", right},
                 {"Median", right},
                 {"5th pct", right},
                 {lower_case(pool), right},
                 {"Worst", right},
                 {"at frame"}});
    for (const Encode& encode : study.encodes) {
        const Statistics statistics(encode.scores());
        const Sample& worst = encode.worst();
        table.add({encode.source.label, encode.group, figure(encode.bitrate, 1),
                   std::to_string(encode.samples.size()), count(encode.tally.missing),
                   count(encode.tally.repeated), fixed(statistics["mean"], 3),
                   fixed(statistics["median"], 3), fixed(statistics["p5"], 3),
                   pool.empty() ? "" : figure(statistics[pool], 3), fixed(worst.score, 3),
                   std::to_string(worst.frame) +
                       (std::isnan(worst.time) ? "" : " (" + clock_text(worst.time, 2) + ")")});
    }
    table.print(out);
}

void print_contests(std::ostream& out, const Study& study, const Findings& findings) {
    Table table({{"A"},
                 {"B"},
                 {"Mean A-B", right},
                 {"95% interval", right},
                 {"A wins", right},
                 {"B wins", right}});
    for (const auto& [first, second, difference] : findings.contests) {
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
    table.print(out);
}

void print_bd_rate(std::ostream& out, const NamedPoints& anchor, const NamedPoints& tested) {
    out << "BD-rate of " << tested.name << " against " << anchor.name << ": ";
    const auto result = bd_rate(anchor, tested);
    if (const auto* rate = std::get_if<BdRate>(&result)) {
        out << signed_text(rate->percent, 2) << "% over scores " << fixed(rate->lowest_score, 2)
            << " to " << fixed(rate->highest_score, 2) << "\n";
    } else {
        out << "none, as " << std::get<std::string>(result) << "\n";
    }
}

} // namespace

void print_findings(std::ostream& out, const Study& study, const Findings& findings,
                    const std::string& pool) {
    print_encodes(out, study, pool);
    if (!study.is_complete) {
        out << "INCOMPLETE: these are only the frames up to where the run was cut short.\n";
    }
    if (!findings.contests.empty()) {
        out << "\n";
        print_contests(out, study, findings);
    }
    print_bd_rates(out, findings.groups);
}

void print_bd_rates(std::ostream& out, std::span<const NamedPoints> groups) {
    for (size_t group = 1; group < groups.size(); ++group) {
        out << (group == 1 ? "\n" : "");
        print_bd_rate(out, groups.front(), groups[group]);
    }
}

} // namespace s2vk
