#pragma once

#include <iosfwd>

#include "logs/record.hpp"
#include "stills/scoring.hpp"

namespace s2vk {

/// Pairs of stills with their scores, as tables and logs.
class StillResults {
public:
    StillResults(StillPairs pairs, std::vector<StillScore> scores)
        : pairs_(std::move(pairs.pairs)), scores_(std::move(scores)),
          notes_(std::move(pairs.notes)) {}

    /// A row for each picture; for folders, a row for each too; and the groups' BD-rates.
    void print(std::ostream& out, const std::string& pool) const;

    [[nodiscard]] std::vector<std::string> notes() const;
    [[nodiscard]] std::vector<std::string> failures() const;

    /// The encodes of one reference, as a video of one frame is recorded. All must have scores.
    [[nodiscard]] Record record(const ScoreRequest& request) const;

    /// A list of pictures, in the forms of docs/stills.md.
    [[nodiscard]] std::string list(S2vkLogFormat format) const;

    [[nodiscard]] const std::vector<StillScore>& scores() const { return scores_; }

private:
    /// A folder's pictures, or a file that was named by itself.
    struct Set {
        std::string name;
        std::string group;
        std::vector<double> scores;
        int64_t bytes = 0;
        int64_t pixels = 0;
    };

    /// Each on the references that all of them have scores for.
    [[nodiscard]] std::vector<Set> sets() const;
    [[nodiscard]] bool has_folders() const { return !pairs_.front().set.empty(); }
    [[nodiscard]] Json entry(size_t index) const;
    [[nodiscard]] Json summary() const;

    std::vector<StillPair> pairs_;
    std::vector<StillScore> scores_;
    std::vector<std::string> notes_;
};

} // namespace s2vk
