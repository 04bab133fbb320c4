#include "pairing/clock.hpp"

#include <algorithm>
#include <cmath>

#include "pairing/refusal.hpp"

namespace s2vk::pairing {
namespace {

constexpr Micros nominal_interval = second / 25;

/// Landmarks are typed as rounded decimals.
constexpr Micros landmark_tolerance = second / 10'000;

/// Keeps sums of times from overflowing on a broken file.
Micros limited(long double time) {
    constexpr long double limit = INT64_MAX / 16;
    return std::llround(std::clamp(time, -limit, limit));
}

Micros microseconds(long double ticks, S2vkRational time_base) {
    return limited(ticks * second * time_base.num / time_base.den);
}

/// 0 where none is stated. Containers of variable rate state their tick as the rate.
double stated_interval(const S2vkTiming& timing) {
    constexpr double highest_rate = 500;
    const auto [num, den] = timing.frame_rate;
    return num > 0 && den > 0 && num <= highest_rate * den ? double{second} * den / num : 0;
}

/// Whether a step between two frames is a new start, as in joined files.
bool is_jump(Micros step, S2vkContinuity continuity) {
    switch (continuity) {
    case S2VK_RESTARTED:
        return step <= 0;
    case S2VK_MAY_JUMP: // as the ffmpeg command mends them
        return step < -second / 10 || step > 10 * second;
    default: // a smaller step back is a frame out of order
        return step < -second / 2;
    }
}

} // namespace

Clock::Clock(int input, S2vkSync sync, int64_t skip, const S2vkLandmarks& landmarks)
    : input_(input), sync_(sync), skip_(skip), landmarks_(landmarks) {}

Micros Clock::likely_interval(const S2vkTiming& timing) const {
    if (last_step_ > 0) {
        return last_step_;
    }
    const double stated = stated_interval(timing);
    return stated > 0 ? std::llround(stated) : nominal_interval;
}

// Whoever seeks takes the frame numbers from the file's index, which can be wrong.
void Clock::check_landmarks(int64_t number, Micros timestamp) const {
    if (landmarks_.has_first_time != 0 && counted_ == 0 &&
        timestamp > landmarks_.first_time + landmark_tolerance) {
        throw Refusal(make_note(S2VK_NOTE_FIRST_TIME_MISSED, input_, timestamp));
    }
    if (landmarks_.has_check != 0 && number != landmarks_.check_frame &&
        std::abs(timestamp - landmarks_.check_time) <= landmark_tolerance) {
        throw Refusal(make_note(S2VK_NOTE_CHECK_FAILED, input_, landmarks_.check_frame, number));
    }
}

// Subtracts before it rounds, so that the result is the same wherever the timestamps start.
Micros Clock::since_origin(const S2vkTiming& timing, Micros timestamp) const {
    const auto [num, den] = timing.time_base;
    const long double tick = std::round(static_cast<long double>(origin_) * den / num / second);
    const bool is_on_a_tick = std::abs(microseconds(tick, timing.time_base) - origin_) <= 1;
    return is_on_a_tick && timing.pts != S2VK_NO_PTS
               ? microseconds(timing.pts - tick, timing.time_base)
               : timestamp - origin_;
}

Micros Clock::advance(const S2vkTiming& timing, Micros timestamp) {
    if (timed_ == 0 && sync_ != S2VK_SYNC_PTS) {
        start_ = origin_ = landmarks_.has_clock_start != 0 ? landmarks_.clock_start : timestamp;
    }
    Micros time = since_origin(timing, timestamp);
    const Micros step = time - last_time_;
    if (timed_ == 0) {
        first_time_ = time;
    } else if (is_jump(step, timing.continuity)) {
        time = last_time_ + likely_interval(timing);
        origin_ = timestamp - time;
    } else if (step > 0) {
        last_step_ = step;
    }
    return last_time_ = time;
}

// A frame whose tick is taken gets the next. Where a tick is a whole frame, `setpts=N/25/TB` rounds
// stretches of frames down by one. Frames that are out of order meet their partners in turn.
Micros Clock::position_after_last(Micros time, const S2vkTiming& timing) const {
    const Micros tick = microseconds(1, timing.time_base);
    const bool is_taken = timing.pts != S2VK_NO_PTS && std::abs(time - last_position_) < tick / 2;
    return std::max(is_taken ? time + tick : time, last_position_ + 1);
}

Frame Clock::stamp(const S2vkTiming& timing) {
    const Micros guess = arrived_ > 0 ? last_timestamp_ + likely_interval(timing) : 0;
    const Micros timestamp =
        timing.pts == S2VK_NO_PTS ? guess : microseconds(timing.pts, timing.time_base);
    last_timestamp_ = timestamp;
    ++arrived_;

    Frame frame;
    frame.skipped = true;
    if (landmarks_.has_first_time != 0 && counted_ == 0 &&
        timestamp < landmarks_.first_time - landmark_tolerance) {
        return frame;
    }
    frame.number = next_number();
    check_landmarks(frame.number, timestamp);
    ++counted_;
    frame.index = frame.number - skip_;
    if (frame.index < 0) {
        return frame;
    }

    frame.skipped = false;
    frame.time = advance(timing, timestamp);
    if (sync_ == S2VK_SYNC_INDEX) {
        frame.position = frame.index * nominal_interval;
        frame.duration = nominal_interval;
    } else {
        frame.position = timed_ > 0 ? position_after_last(frame.time, timing) : frame.time;
        const Micros duration = microseconds(timing.duration, timing.time_base);
        frame.duration = duration > 0 ? duration : likely_interval(timing);
        frame.interval = stated_interval(timing);
    }
    frame.has_stated_rate = frame.interval > 0;
    frame.interval = frame.has_stated_rate ? frame.interval : static_cast<double>(frame.duration);
    last_position_ = frame.position;
    ++timed_;
    return frame;
}

double Clock::seconds() const {
    const auto count = static_cast<double>(timed_);
    return timed_ < 2 ? 0 : (last_time_ - first_time_) * count / (count - 1) / second;
}

} // namespace s2vk::pairing
