#include "analysis/verdict.hpp"

#include <algorithm>
#include <format>

#include "analysis/contests.hpp"
#include "analysis/summary.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

const char* quality_words(double score) {
    return score >= 90   ? "visually lossless"
           : score >= 70 ? "high quality"
           : score >= 50 ? "medium quality"
           : score >= 30 ? "low quality"
                         : "very low quality";
}

std::string bits_words(double percent) {
    return std::abs(percent) < 0.05 ? "as many bits as"
                                    : std::format("{}% {} bits than", fixed(std::abs(percent), 1),
                                                  percent < 0 ? "fewer" : "more");
}

std::vector<std::string> rate_verdict(const Json& rates, size_t clips) {
    std::multimap<double, std::string> sentences;
    for (const Json& rate : rates) {
        if (rate.contains("reason") || (clips > 1 && !rate["clip"].is_null())) {
            continue;
        }
        const size_t covered = rate.value("clips", clips);
        sentences.emplace(
            rate["percent"],
            std::format("{} needs {} {} for the same score{}", rate.value("group", ""),
                        bits_words(rate["percent"]), rate.value("anchor", ""),
                        clips == 1 ? ""
                        : covered == clips
                            ? std::format(", over {} clips", clips)
                            : std::format(", on {} of the {} clips", covered, clips)));
    }
    std::vector<std::string> ranked;
    ranked.reserve(sentences.size());
    for (auto& [percent, sentence] : sentences) {
        ranked.push_back(std::move(sentence));
    }
    return ranked;
}

std::string lead_words(const Encode& best, const Encode& next) {
    const Difference gap = difference(best, next);
    const std::string& one = best.source.label;
    const std::string& other = next.source.label;
    if (gap.won == 0 && gap.lost == 0) {
        return std::format("{} and {} score the same on every frame", one, other);
    }
    if (gap.interval && gap.interval->low <= 0 && gap.interval->high >= 0) {
        return std::format("No clear difference between {} and {}", one, other);
    }
    return std::format("{} scores highest, {} points above {}", one,
                       fixed(mean(best.scores()) - mean(next.scores()), 2), other);
}

std::vector<std::string> contest_verdict(const Encode& best, const Encode& next) {
    std::vector<std::string> sentences{lead_words(best, next)};
    if (const double cost = 100 * (best.bitrate / next.bitrate - 1); !std::isnan(cost)) {
        sentences.push_back(
            std::format("{} uses {} {}", best.source.label, bits_words(cost), next.source.label));
    }
    return sentences;
}

std::vector<std::string> findings(std::span<const Study> clips, const Json& summary) {
    if (auto sentences = rate_verdict(summary["bd_rates"], clips.size()); !sentences.empty()) {
        return sentences;
    }
    if (clips.size() > 1) {
        return {std::format("{} encodes of {} clips give no BD-rate", summary["encodes"].size(),
                            clips.size())};
    }
    std::multimap<double, const Encode*, std::greater<>> ranking;
    for (const Encode& encode : clips[0].encodes) {
        ranking.emplace(mean(encode.scores()), &encode);
    }
    const auto [score, best] = *ranking.begin();
    if (ranking.size() > 1) {
        return contest_verdict(*best, *std::next(ranking.begin())->second);
    }
    return {
        std::format("{} scores {}: {}", best->source.label, fixed(score, 2), quality_words(score))};
}

} // namespace

std::vector<std::string> verdict(std::span<const Study> clips, const Json& summary) {
    std::vector<std::string> sentences = findings(clips, summary);
    const Json& encodes = summary["encodes"];
    const auto lacking = std::ranges::count_if(
        encodes, [](const Json& encode) { return frames_lacking(encode) > 0; });
    if (summary["complete"] == false) {
        sentences[0] += ", up to where the run was cut short";
    } else if (lacking > 0) {
        sentences[0] += encodes.size() == 1
                            ? ", but it lacks " + frame_count(frames_lacking(encodes[0]))
                            : std::format(", but frames are lacking in {} of the encodes", lacking);
    }
    return sentences;
}

} // namespace s2vk
