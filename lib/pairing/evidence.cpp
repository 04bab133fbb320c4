#include "pairing/evidence.hpp"

#include <algorithm>
#include <cmath>

namespace s2vk::pairing {
namespace {

// Errors are mean squared differences of shape, in 8-bit codes.

/// Smaller errors are all alike.
constexpr double noise = 0.04;
constexpr double change_noise = 0.01;

/// With less contrast, as at the foot of a fade, a shape is mostly rounding.
constexpr double least_variance = 4 * 4;

/// A starved encoder lags behind slow motion, so even in a rightly timed encode an earlier frame
/// can have three quarters of the error, frame after frame.
constexpr double clear_ratio = 0.5;

bool has_contrast(const Frame* frame) {
    return frame != nullptr && frame->thumbnail && frame->thumbnail->variance() >= least_variance;
}

/// A black frame is identical to the wrong one in any poor encode of a fade.
bool is_same_picture(const Frame& frame, const Frame& reference) {
    return frame.thumbnail && reference.thumbnail && frame.thumbnail->variance() > 0 &&
           frame.thumbnail->is_identical(*reference.thumbnail);
}

double remembered_correlation(Frame& frame, const Frame& other, int64_t key) {
    const auto known =
        std::ranges::find(frame.correlations, key, &std::pair<int64_t, double>::first);
    if (known != frame.correlations.end()) {
        return known->second;
    }
    return frame.correlations.emplace_back(key, frame.thumbnail->correlation(*other.thumbnail))
        .second;
}

/// The squared distance between two shapes of variance 1.
double distance(Frame& frame, const Frame& reference) {
    return 2 - 2 * remembered_correlation(frame, reference, reference.number);
}

/// The same between two frames of one input.
double motion(Frame& frame, const Frame& earlier) {
    return 2 - 2 * remembered_correlation(frame, earlier, -1 - earlier.number);
}

double shape_error(Frame& frame, const Frame& reference) {
    return frame.thumbnail->variance() * distance(frame, reference) + noise;
}

bool has_history(const Candidate& candidate) {
    return has_contrast(candidate.frame) && has_contrast(candidate.previous) &&
           has_contrast(candidate.reference) && has_contrast(candidate.previous_reference);
}

/// The correlation of the two inputs' changes since the previous frame. Most coding error stays
/// from one frame to the next, so this sees motion that is far smaller than that.
double change_likeness(const Candidate& candidate) {
    const auto& [frame, previous, reference, previous_reference] = candidate;
    const double shared = distance(*frame, *previous_reference) + distance(*previous, *reference) -
                          distance(*frame, *reference) - distance(*previous, *previous_reference);
    const double floor = change_noise / frame->thumbnail->variance();
    return shared / 2 /
           std::sqrt((motion(*frame, *previous) + floor) *
                     (motion(*reference, *previous_reference) + floor));
}

/// From -1 to 1, by a formula that rounds alike everywhere; half the error gives 1.
double advantage(double error, double other_error) {
    return std::clamp(3 * (other_error - error) / (other_error + error), -1.0, 1.0);
}

} // namespace

double preference(const Candidate& one, const Candidate& other) {
    if (one.reference == nullptr || other.reference == nullptr) {
        return 0;
    }
    Frame& frame = *one.frame;
    const bool is_one = is_same_picture(frame, *one.reference);
    const bool is_other = is_same_picture(frame, *other.reference);
    if (is_one || is_other) {
        return static_cast<int>(is_one) - static_cast<int>(is_other);
    }
    if (!has_contrast(&frame) || !has_contrast(one.reference) || !has_contrast(other.reference)) {
        return 0;
    }
    const double by_shape =
        advantage(shape_error(frame, *one.reference), shape_error(frame, *other.reference));
    if (std::abs(by_shape) == 1 || !has_history(one) || !has_history(other)) {
        return by_shape;
    }
    return std::clamp(by_shape / 2 + (change_likeness(one) - change_likeness(other)), -1.0, 1.0);
}

bool is_clearly_better(Frame& frame, Frame& one, Frame& other) {
    if (is_same_picture(frame, other)) {
        return false;
    }
    return is_same_picture(frame, one) ||
           (has_contrast(&frame) && has_contrast(&one) && has_contrast(&other) &&
            shape_error(frame, one) < clear_ratio * shape_error(frame, other));
}

bool is_alike(const Candidate& candidate) {
    constexpr double furthest = 0.2;
    return is_same_picture(*candidate.frame, *candidate.reference) ||
           distance(*candidate.frame, *candidate.reference) < furthest;
}

bool is_moving(const Candidate& candidate) {
    const auto& [frame, previous, reference, previous_reference] = candidate;
    if (previous == nullptr || reference == nullptr || !frame->thumbnail || !previous->thumbnail ||
        frame->thumbnail->is_identical(*previous->thumbnail)) {
        return false;
    }
    constexpr double share = 0.1;
    return !has_history(candidate) ||
           motion(*frame, *previous) > share * motion(*reference, *previous_reference);
}

bool is_repeat(const Candidate& candidate) {
    if (!has_history(candidate)) {
        return false;
    }
    const auto& [frame, previous, reference, previous_reference] = candidate;
    // A starved encoder drops the grain and the smallest movements, which is another defect.
    constexpr double visible_motion = 1;
    const double expected = motion(*reference, *previous_reference);
    return expected * reference->thumbnail->variance() > visible_motion &&
           motion(*frame, *previous) < 0.05 * expected;
}

} // namespace s2vk::pairing
