#include "pairing/shift_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace s2vk::pairing {
namespace {

constexpr int longest_reach = 64;

/// Where the reference is much faster, this ends the window before it has all its frames.
constexpr int most_references_ahead = 96;

/// A frame that prefers a clock by this much supports it.
constexpr double support = 0.3;

/// What a shift needs. At a file's start it has no established clock to overrule.
constexpr double enough_evidence = 3;
constexpr double enough_opening_evidence = 2;
constexpr int enough_supporters = 8;
constexpr int enough_opening_supporters = 3;
constexpr int supporters_per_contradiction = 3;

/// One frame that is clearly in step shows that a shift did not begin with the file.
constexpr double opening_tolerance = 0.9;

/// `ffmpeg -r` keeps this many frames at most before it starts to drop any.
constexpr int longest_ramp = 8;

} // namespace

Rates::Rates(const Frame& frame, const Frame& reference)
    : interval(reference.interval), slower_interval(std::max(frame.interval, interval)) {
    // A stated rate is only a hint: one stream says 60000/1001 in MP4 and 19001/317 in Matroska.
    const double tolerance =
        frame.has_stated_rate && reference.has_stated_rate ? 1e-4 * interval : container_rounding;
    differ = std::abs(frame.interval - interval) > tolerance;
    is_reduced = differ && frame.interval > interval;
    // `ffmpeg -r` takes each frame from up to 1.1 new intervals earlier.
    reach_back = static_cast<int>(
        std::clamp<double>(1.1 * frame.interval / interval + 1.5, reach_ahead, longest_reach));
}

int64_t Scene::due(const Frame& frame, Micros shift) const {
    return references.due(frame.position + shift, frame.duration, earliest);
}

Frame* Scene::reference(int64_t number) const {
    return number >= earliest ? references.find(number) : nullptr;
}

bool Scene::surrounds(int64_t number) const {
    return has_all_references || number + Rates::reach_ahead + 1 < references.end_number;
}

Candidate Scene::candidate(size_t place, Micros shift) const {
    Frame* frame = frames[place].get();
    Frame* before = place > 0 ? frames[place - 1].get() : previous;
    return {frame, before, reference(due(*frame, shift)),
            before != nullptr ? reference(due(*before, shift)) : nullptr};
}

ShiftSearch::ShiftSearch(const Scene& scene, Micros shift, std::optional<int> late_start)
    : scene_(scene), shift_(shift), late_start_(late_start),
      due_(scene.due(*scene.frames[0], shift)) {
    const int back = scene.rates.reach_back + late_start.value_or(0);
    for (int frames = 1; frames <= back + 1; ++frames) {
        propose(-frames, frames > back);
        if (frames <= Rates::reach_ahead + 1) {
            propose(frames, frames > Rates::reach_ahead);
        }
    }
}

void ShiftSearch::propose(int frames, bool is_out_of_reach) {
    const double interval = scene_.rates.interval;
    const Frame* from = scene_.reference(due_);
    const Frame* to = scene_.reference(due_ + frames);
    const double shift = shift_ + (from != nullptr && to != nullptr ? to->position - from->position
                                                                    : frames * interval);
    // Whole frames of a constant rate, so that rounding neither adds up nor depends on the way
    // here.
    const double whole = std::round(shift / interval) * interval;
    hypotheses_.push_back(
        {.shift = std::llround(std::abs(shift - whole) <= container_rounding ? whole : shift),
         .is_out_of_reach = is_out_of_reach});
}

Candidate ShiftSearch::candidate(size_t place, Micros shift) const {
    Candidate found = scene_.candidate(place, shift);
    const int64_t last = scene_.due(*found.frame, shift_) + Rates::reach_ahead + 1;
    const auto is_unknown = [&](const Frame* frame, const Frame* reference) {
        const bool may_ramp = late_start_ && scene_.rates.is_reduced && place < longest_ramp;
        return reference == nullptr || reference->number > last ||
               (may_ramp && reference->index < frame->index);
    };
    if (is_unknown(found.previous, found.previous_reference)) {
        found.previous_reference = nullptr;
    }
    if (is_unknown(found.frame, found.reference)) {
        found.reference = nullptr;
    }
    return found;
}

// Unless the rate was much reduced, a converter's rounding would pass for a shift.
bool ShiftSearch::is_rounding(const Candidate& shifted) const {
    const Rates& rates = scene_.rates;
    return rates.differ && rates.slower_interval < 1.5 * rates.interval &&
           std::abs(shifted.reference->position - shifted.frame->position - shift_) <
               rates.slower_interval;
}

void ShiftSearch::weigh(size_t place) {
    const Candidate present = candidate(place, shift_);
    for (Hypothesis& hypothesis : hypotheses_) {
        if (hypothesis.is_alive) {
            const Candidate shifted = candidate(place, hypothesis.shift);
            const double vote = preference(shifted, present);
            hypothesis.evidence += vote;
            hypothesis.supporters += static_cast<int>(vote > support && is_moving(shifted) &&
                                                      is_alike(shifted) && !is_rounding(shifted));
            // Once its evidence is spent, the shift can only begin later.
            hypothesis.is_alive = late_start_
                                      ? hypothesis.evidence > -opening_tolerance
                                      : hypothesis.evidence > 0 && hypothesis.supporters > 0;
        }
    }
}

std::optional<Need> ShiftSearch::run() {
    const int lead_in = late_start_.value_or(0);
    const int64_t last_due = due_ + most_references_ahead + lead_in;
    const auto window = static_cast<size_t>(shift_window) + lead_in;
    for (; weighed_ < window && std::ranges::any_of(hypotheses_, &Hypothesis::is_alive);
         ++weighed_) {
        if (weighed_ == scene_.frames.size()) {
            return scene_.has_all_frames ? std::nullopt : std::optional(Need::frame);
        }
        const int64_t due = scene_.due(*scene_.frames[weighed_], shift_);
        if (!scene_.surrounds(std::min(due, last_due))) {
            return Need::reference;
        }
        if (due > last_due) {
            break;
        }
        weigh(weighed_);
    }
    return std::nullopt;
}

bool ShiftSearch::is_better(const Hypothesis& one, const Hypothesis& other) const {
    double evidence = 0;
    for (size_t place = 0; place < weighed_; ++place) {
        evidence += preference(candidate(place, one.shift), candidate(place, other.shift));
    }
    return evidence > 0;
}

int ShiftSearch::contradictions(const Hypothesis& hypothesis) const {
    const Rates& rates = scene_.rates;
    int count = 0;
    for (size_t place = 0; place < weighed_; ++place) {
        Frame* partner = candidate(place, hypothesis.shift).reference;
        const auto is_beaten_by = [&](Micros shift) {
            Frame* other = candidate(place, shift).reference;
            return other != nullptr &&
                   (!rates.differ || std::abs(other->position - partner->position) >
                                         rates.slower_interval - container_rounding) &&
                   is_clearly_better(*scene_.frames[place], *other, *partner);
        };
        count +=
            static_cast<int>(partner != nullptr &&
                             (is_beaten_by(shift_) ||
                              std::ranges::any_of(hypotheses_, is_beaten_by, &Hypothesis::shift)));
    }
    return count;
}

std::optional<Micros> ShiftSearch::result() const {
    const double evidence = late_start_ ? enough_opening_evidence : enough_evidence;
    const Hypothesis* best = nullptr;
    for (const Hypothesis& hypothesis : hypotheses_) {
        if (hypothesis.is_alive && hypothesis.evidence >= evidence &&
            (best == nullptr || is_better(hypothesis, *best))) {
            best = &hypothesis;
        }
    }
    const bool holds =
        best != nullptr && !best->is_out_of_reach &&
        best->supporters >= (late_start_ ? enough_opening_supporters : enough_supporters) &&
        best->supporters >= supporters_per_contradiction * contradictions(*best);
    return holds ? std::optional(best->shift) : std::nullopt;
}

double ShiftSearch::confirmation() const {
    const Candidate present = candidate(0, shift_);
    double least = is_moving(present) ? 1 : 0;
    for (const Hypothesis& hypothesis : hypotheses_) {
        const Candidate shifted = candidate(0, hypothesis.shift);
        if (shifted.reference != nullptr && shifted.reference != present.reference) {
            least = std::min(least, preference(present, shifted));
        }
    }
    return least;
}

bool is_sustained(const std::deque<double>& confirmations) {
    return std::ranges::count_if(confirmations, [](double vote) { return vote > support; }) >=
               enough_supporters &&
           std::accumulate(confirmations.begin(), confirmations.end(), 0.0) >= enough_evidence;
}

} // namespace s2vk::pairing
