#pragma once

#include <deque>
#include <optional>

#include "pairing/evidence.hpp"
#include "pairing/references.hpp"

namespace s2vk::pairing {

/// A shift is judged on this many frames, from the one where it would begin.
inline constexpr int shift_window = 32;

enum class Need { frame, reference };

/// How an input's rate relates to the reference's, and so how far partners may be sought.
struct Rates {
    Rates(const Frame& frame, const Frame& reference);

    double interval; ///< The reference's.
    double slower_interval;
    bool differ;
    bool is_reduced;
    int reach_back; ///< In reference frames.
    static constexpr int reach_ahead = 4;
};

/// An input's undecided frames, and the reference frames that they may meet.
struct Scene {
    const std::deque<FramePtr>& frames;
    Frame* previous; ///< The last decided frame.
    const References& references;
    int64_t earliest;
    Rates rates;
    bool has_all_frames;
    bool has_all_references;

    [[nodiscard]] int64_t due(const Frame& frame, Micros shift) const;
    [[nodiscard]] Frame* reference(int64_t number) const;

    /// Whether every reference frame within reach of this one is here.
    [[nodiscard]] bool surrounds(int64_t number) const;

    /// Frame `place` of `frames` and its partner by a clock with this shift.
    [[nodiscard]] Candidate candidate(size_t place, Micros shift) const;
};

/// Decides whether the clock shifts at a scene's first frame.
class ShiftSearch {
public:
    /// `late_start` is given at a file's first frame only: the reference frames' worth of copies
    /// that an encoder may have put in front.
    ShiftSearch(const Scene& scene, Micros shift, std::optional<int> late_start);

    /// Weighs the shifts within reach, and says what is lacking where it cannot finish yet.
    [[nodiscard]] std::optional<Need> run();

    /// After run(): the shift that holds from this frame on, where it is a new one.
    [[nodiscard]] std::optional<Micros> result() const;

    /// How far the first frame prefers the present clock to every other within reach.
    [[nodiscard]] double confirmation() const;

private:
    struct Hypothesis {
        Micros shift;
        bool is_out_of_reach; ///< Tried only to see that the best is not further still.
        bool is_alive = true;
        double evidence = 0;
        int supporters = 0;
    };

    void propose(int frames, bool is_out_of_reach);
    [[nodiscard]] Candidate candidate(size_t place, Micros shift) const;
    [[nodiscard]] bool is_rounding(const Candidate& shifted) const;
    void weigh(size_t place);
    [[nodiscard]] bool is_better(const Hypothesis& one, const Hypothesis& other) const;
    [[nodiscard]] int contradictions(const Hypothesis& hypothesis) const;

    const Scene& scene_;
    Micros shift_;
    std::optional<int> late_start_;
    int64_t due_;
    std::vector<Hypothesis> hypotheses_; ///< The smallest change first.
    size_t weighed_ = 0;
};

/// Whether these confirmations, of consecutive frames, would have outvoted any other clock.
bool is_sustained(const std::deque<double>& confirmations);

} // namespace s2vk::pairing
