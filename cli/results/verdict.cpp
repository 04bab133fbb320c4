#include "results/verdict.hpp"

#include <algorithm>
#include <format>

#include "analysis/findings.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"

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

std::string contest_verdict(const Encode& best, const Encode& next) {
    const Difference gap = difference(best, next);
    const std::string& one = best.source.label;
    const std::string& other = next.source.label;
    if (gap.won == 0 && gap.lost == 0) {
        return std::format("{} and {} score the same on every frame", one, other);
    }
    if (gap.interval && gap.interval->low <= 0 && gap.interval->high >= 0) {
        return std::format("No clear difference between {} and {}", one, other);
    }
    const double cost = 100 * (best.bitrate / next.bitrate - 1);
    return std::format("{} scores highest: {} points above {}{}", one,
                       fixed(mean(best.scores()) - mean(next.scores()), 2), other,
                       std::isnan(cost) ? "" : ", with " + bits_words(cost) + " it");
}

} // namespace

std::vector<std::string> verdict(std::span<const Study> clips, const Json& summary) {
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
        return {contest_verdict(*best, *std::next(ranking.begin())->second)};
    }
    return {
        std::format("{} scores {}: {}", best->source.label, fixed(score, 2), quality_words(score))};
}

} // namespace s2vk
