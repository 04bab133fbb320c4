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
          notes_(std::move(pairs.notes)), originals_(pairs.originals) {}

    /// A row for each picture; for folders, a row for each too; and the groups' BD-rates.
    void print(std::ostream& out, const std::string& pool) const;

    /// As a video's, with an encode for each folder or for each file that was named.
    [[nodiscard]] Json summary() const;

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

        [[nodiscard]] double bits_per_pixel() const { return 8.0 * bytes / pixels; }
    };

    /// Each on the references that all of them have scores for.
    [[nodiscard]] std::vector<Set> sets() const;
    [[nodiscard]] bool has_folders() const { return !pairs_.front().set.empty(); }
    [[nodiscard]] Json entry(size_t index) const;
    [[nodiscard]] Json list_ending() const;

    std::vector<StillPair> pairs_;
    std::vector<StillScore> scores_;
    std::vector<std::string> notes_;
    int64_t originals_;
};

} // namespace s2vk
