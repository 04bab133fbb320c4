#pragma once

#include <variant>

#include "pairing/shift_search.hpp"
#include "pairing/step_check.hpp"

namespace s2vk::pairing {

/// What became of one distorted frame.
struct Decision {
    FramePtr frame;
    FramePtr partner;  ///< Null where it has none.
    int64_t place = 0; ///< The partner's number, or the nearest that the reference has.
    bool is_before_reference = false;
    bool is_after_reference = false;
    bool is_lead_in = false;
    bool moved = false;                 ///< The pictures chose another partner than the time did.
    bool repeated = false;              ///< It copies the frame before, while the reference moves.
    bool is_frozen = false;             ///< Likewise, however little the reference moves.
    int64_t missing = 0;                ///< Frames that should have come just before it.
    std::optional<int64_t> new_shift{}; ///< In reference frames, where one begins here.
};

/// Finds the partner of each frame of one distorted input: the reference frame that was due at its
/// time. Pictures may correct the clock, and never excuse a frame.
class Matcher {
public:
    Matcher(int input, bool looks_at_pictures, int64_t offset);

    void add(FramePtr frame) { frames_.push_back(std::move(frame)); }
    [[nodiscard]] const std::deque<FramePtr>& waiting() const { return frames_; }

    struct Supply {
        bool has_all_frames;
        bool has_all_references;
        bool hurries;      ///< Judge a shift by the frames that are here.
        Micros late_start; ///< How much later the reference's timestamps start.
    };

    /// Decides the first waiting frame. There must be one, and a reference frame.
    std::variant<Decision, Need> next(const References& references, const Supply& supply);

    /// Whether the reference has come far enough to decide every waiting frame.
    [[nodiscard]] bool is_covered(const References& references) const;

    /// No earlier reference frame can be met any more.
    [[nodiscard]] int64_t earliest() const { return earliest_; }

    /// Takes a last look at the reference frames before this one.
    void pass(const References& references, int64_t number);

    [[nodiscard]] Micros shift() const { return shift_; }

    /// The pictures have shown the clock to be right, at some time.
    [[nodiscard]] bool was_confirmed() const { return was_confirmed_; }

    /// It pairs as if it had seen every picture from the file's start.
    [[nodiscard]] bool is_settled() const { return is_settled_; }

private:
    [[nodiscard]] std::optional<int> late_start(const Scene& scene, Micros by_timestamps) const;
    void note_confirmation(const Scene& scene);
    [[nodiscard]] int64_t ramp(const Scene& scene, int64_t due);
    [[nodiscard]] int64_t choose_nearby(const Scene& scene, int64_t due) const;
    Decision decide(const Scene& scene);
    void describe_pair(const Scene& scene, int64_t due, Decision& decision);

    bool looks_at_pictures_;
    bool has_offset_;
    std::deque<FramePtr> frames_;
    StepCheck step_check_;

    int64_t earliest_ = 0;
    Micros shift_ = 0;
    Micros named_shift_ = 0;
    bool is_ramping_ = false;

    FramePtr previous_;
    FramePtr previous_partner_;               ///< Without its payload.
    std::optional<Micros> previous_position_; ///< Shifted, of the last frame that had a partner.
    int64_t furthest_ = -1;

    std::deque<double> confirmations_;
    bool was_confirmed_ = false;
    bool is_settled_ = true;
};

} // namespace s2vk::pairing
