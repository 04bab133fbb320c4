#pragma once

#include <array>
#include <deque>
#include <optional>

#include "pairing/frame.hpp"

namespace s2vk::pairing {

/// Notices an input that is further out of step than a shift can mend, and throws a Refusal whose
/// remedy fits what the pictures show. It remembers outlines only, and a bounded number of them.
class StepCheck {
public:
    StepCheck(int input, int64_t offset) : input_(input), offset_(offset) {}

    /// `shift` is the partner's, in frames. `was_in_step` says that the pictures have confirmed the
    /// clock before now, so that no offset can be the remedy. `partner` is null past either end.
    void add_frame(const Frame& frame, const Frame* partner, bool is_frozen, int64_t shift,
                   bool was_in_step);

    /// Takes each reference frame in turn, once it is out of reach.
    void add_reference(const Frame& reference);

private:
    struct Sample {
        Outline outline;
        int64_t number = 0;
        int64_t index = 0;
        Micros position = 0;
    };

    /// A frame of the other input that resembles a sample far more than its partner does.
    struct Match {
        Sample frame;
        float error = 0;
    };

    enum Side { distorted_side, reference_side };

    /// A pair that is kept, to compare each side with the other input's later frames.
    struct Probe {
        std::array<Sample, 2> sides;
        std::array<std::optional<Match>, 2> matches;
        float error = 0;
        Micros duration = 0; ///< Of the longer frame.
        int64_t shift = 0;
        bool was_in_step = false;
    };

    struct Probes {
        std::deque<Probe> kept;
        int64_t count = 0;
        int64_t next_pair = 0;
    };

    static Sample sample_of(const Frame& frame);
    void search(Side side, const Sample& later, float own_error);
    void judge(const std::deque<Probe>& probes, size_t first, Side side) const;
    void compare_by_index();

    int input_;
    int64_t offset_;
    int64_t pairs_ = 0;

    /// Probes ever further apart last all the run, and find the start of an excerpt. Close ones
    /// last some 250 frames, and find a gap.
    Probes thinning_;
    Probes close_;

    /// Waiting for the other input's frame of the same index.
    std::deque<Match> unmatched_frames_;
    std::deque<Sample> unmatched_references_;
    Outline last_partner_; ///< It stands in for those of frames past the reference's end.
    int64_t next_index_ = 0;
    int strikes_ = 0;
};

} // namespace s2vk::pairing
