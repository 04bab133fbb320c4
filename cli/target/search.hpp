#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace s2vk {

struct Goal {
    double score = 0;
    double tolerance = 1; ///< An encode that is over by no more is good enough.
};

/// Looks among numbered settings, along which size rises or falls, for the smallest encode that
/// reaches a goal. It foretells scores from the trials so far, and between and beyond them follows
/// the curve of an earlier search on less of the clip.
class Search {
public:
    /// `earlier` may be null, and must outlive this.
    Search(int settings, Goal goal, const Search* earlier)
        : settings_(settings), goal_(goal), earlier_(earlier) {}

    void add(int setting, double score, int64_t bytes) { trials_[setting] = {score, bytes}; }
    [[nodiscard]] int trials() const { return static_cast<int>(trials_.size()); }

    [[nodiscard]] double foretold(int setting) const;

    /// The setting likeliest to meet the goal, of those that the trials have not ruled out.
    [[nodiscard]] std::optional<int> next() const;

    /// The smallest trial that reached the score.
    [[nodiscard]] std::optional<int> passed() const;

    /// The trial with the highest score. There must be one.
    [[nodiscard]] int best() const;

    /// Whether passed() is within the tolerance, or the next setting falls short.
    [[nodiscard]] bool is_settled() const;

    /// The settings at the two ends.
    [[nodiscard]] int largest() const { return shrinks() ? 0 : settings_ - 1; }
    [[nodiscard]] int smallest() const { return settings_ - 1 - largest(); }

private:
    struct Trial {
        double score;
        int64_t bytes;
    };

    /// Whether later settings give smaller files, as with a CRF.
    [[nodiscard]] bool shrinks() const;
    [[nodiscard]] int step() const { return shrinks() ? 1 : -1; }
    [[nodiscard]] double expected_loss(int setting) const;
    [[nodiscard]] double loss(int setting) const;

    int settings_;
    Goal goal_;
    const Search* earlier_;
    std::map<int, Trial> trials_;
};

} // namespace s2vk
