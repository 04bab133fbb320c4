#pragma once

#include "pairing/frame.hpp"
#include "ssimulacra2_vk_session.h"

namespace s2vk::pairing {

/// Gives one input's frames their numbers and times.
class Clock {
public:
    /// `input` is only for refusals. The clock starts after the first `skip` frames.
    Clock(int input, S2vkSync sync, int64_t skip, const S2vkLandmarks& landmarks);

    Frame stamp(const S2vkTiming& timing);

    /// The number that the next frame gets.
    [[nodiscard]] int64_t next_number() const { return landmarks_.first_frame + counted_; }
    [[nodiscard]] int64_t arrived() const { return arrived_; }

    /// The frames that were not skipped.
    [[nodiscard]] int64_t timed() const { return timed_; }

    [[nodiscard]] Micros last_time() const { return last_time_; }
    [[nodiscard]] Micros last_step() const { return last_step_; }

    /// The timestamp of time 0 before any jump.
    [[nodiscard]] Micros start() const { return start_; }

    /// From the first frame to the end of the last, which is given their mean duration because
    /// containers disagree about its own. 0 with fewer than two frames.
    [[nodiscard]] double seconds() const;

private:
    void check_landmarks(int64_t number, Micros timestamp) const;
    [[nodiscard]] Micros since_origin(const S2vkTiming& timing, Micros timestamp) const;
    Micros advance(const S2vkTiming& timing, Micros timestamp);
    [[nodiscard]] Micros position_after_last(Micros time, const S2vkTiming& timing) const;
    [[nodiscard]] Micros likely_interval(const S2vkTiming& timing) const;

    int input_;
    S2vkSync sync_;
    int64_t skip_;
    S2vkLandmarks landmarks_;

    int64_t arrived_ = 0;
    int64_t counted_ = 0; ///< From the first time on.
    int64_t timed_ = 0;
    Micros start_ = 0;
    Micros origin_ = 0;
    Micros first_time_ = 0;
    Micros last_time_ = 0;
    Micros last_timestamp_ = 0;
    Micros last_position_ = 0;
    Micros last_step_ = 0;
};

} // namespace s2vk::pairing
