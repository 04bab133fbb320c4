#include "pairing/matcher.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace s2vk::pairing {
namespace {

/// In reference frames. A longer one is left to the offset, since its frames would have to be held.
constexpr int longest_lead_in = 64;

FramePtr without_payload(const Frame& frame) {
    auto copy = std::make_shared<Frame>(frame);
    copy->payload.reset();
    return copy;
}

} // namespace

Matcher::Matcher(int input, bool looks_at_pictures, int64_t offset)
    : looks_at_pictures_(looks_at_pictures), has_offset_(offset != 0), step_check_(input, offset) {}

void Matcher::pass(const References& references, int64_t number) {
    earliest_ = std::max(earliest_, references.first_number);
    for (; earliest_ < number; ++earliest_) {
        if (looks_at_pictures_) {
            step_check_.add_reference(*references.find(earliest_));
        }
    }
}

bool Matcher::is_covered(const References& references) const {
    const Frame& last = *frames_.back();
    return references.due(last.position + shift_, last.duration, earliest_) + Rates::reach_ahead +
               1 <
           references.end_number;
}

// ffmpeg fills a late start with copies of the first frame.
std::optional<int> Matcher::late_start(const Scene& scene, Micros by_timestamps) const {
    if (previous_ || scene.frames[0]->index > 0) {
        return std::nullopt;
    }
    const double frames = std::ceil(by_timestamps / scene.rates.interval);
    return !has_offset_ && frames > 0 && frames <= longest_lead_in ? static_cast<int>(frames) : 0;
}

std::variant<Decision, Need> Matcher::next(const References& references, const Supply& supply) {
    const Frame& frame = *frames_.front();
    pass(references, 0);
    const int64_t due = references.due(frame.position + shift_, frame.duration, earliest_);
    const int64_t nearest = std::clamp(due, earliest_, references.end_number - 1);
    const Rates rates(frame, *references.find(nearest));
    // The previous frame's neighbours are evidence too.
    pass(references, nearest - (looks_at_pictures_ ? 2 * rates.reach_back : 1));

    Scene scene{frames_,
                previous_.get(),
                references,
                earliest_,
                rates,
                supply.has_all_frames,
                supply.has_all_references};
    if (!looks_at_pictures_) {
        return scene.has_all_references || due + 1 < references.end_number
                   ? std::variant<Decision, Need>(decide(scene))
                   : Need::reference;
    }
    if (!scene.surrounds(due)) {
        return Need::reference;
    }
    const std::optional<int> opening = late_start(scene, supply.late_start);
    ShiftSearch search(scene, shift_, opening);
    if (const std::optional<Need> need = search.run(); need && !supply.hurries) {
        return *need;
    }
    std::optional<Micros> shift = search.result();
    if (!shift && opening > 0) { // the longer look for a lead-in may have taken in a later shift
        ShiftSearch shorter(scene, shift_, 0);
        std::ignore = shorter.run();
        shift = shorter.result();
    }
    if (shift) {
        is_ramping_ = opening && rates.is_reduced && *shift < 0;
        shift_ = *shift;
        confirmations_.clear();
    } else {
        note_confirmation(scene);
    }
    return decide(scene);
}

void Matcher::note_confirmation(const Scene& scene) {
    if (!frames_.front()->thumbnail || (!previous_ && frames_.front()->index > 0)) {
        is_settled_ = false;
    }
    if (was_confirmed_ && is_settled_) {
        return;
    }
    constexpr double contradiction = -0.5;
    confirmations_.push_back(ShiftSearch(scene, shift_, std::nullopt).confirmation());
    if (confirmations_.back() < contradiction || !frames_.front()->thumbnail) {
        confirmations_.clear();
    } else if (confirmations_.size() > shift_window) {
        confirmations_.pop_front();
    }
    if (is_sustained(confirmations_)) {
        was_confirmed_ = true;
        is_settled_ = is_settled_ || confirmations_.size() == shift_window;
    }
}

// `ffmpeg -r 30` keeps frames 0, 1, 2, 3, 5, 7, … of 60 a second.
int64_t Matcher::ramp(const Scene& scene, int64_t due) {
    const int64_t first = scene.references.first_number;
    const int64_t successor = std::max(furthest_ + 1, first);
    is_ramping_ = due < successor;
    if (!is_ramping_) {
        return due;
    }
    Frame* opening = scene.reference(first);
    Frame* following = scene.reference(first + 1);
    bool is_copy = successor == first && due < first - scene.rates.reach_back;
    if (successor == first && frames_.size() > 1 && opening != nullptr && following != nullptr) {
        is_copy = is_clearly_better(*frames_[1], *opening, *following) ||
                  (is_copy && !is_clearly_better(*frames_[1], *following, *opening));
    }
    return is_copy ? first - 1 : successor;
}

// Rate converters round differently, so any frame within the slower interval may be the right one.
int64_t Matcher::choose_nearby(const Scene& scene, int64_t due) const {
    const Rates& rates = scene.rates;
    Frame& frame = *frames_.front();
    Frame* best = scene.reference(due);
    const auto is_uneven = [&](int64_t number) {
        const Frame* other = scene.reference(number);
        return best != nullptr && other != nullptr &&
               std::abs(std::abs(other->position - best->position) - rates.interval) >
                   container_rounding;
    };
    const bool is_variable = is_uneven(due - 1) || is_uneven(due + 1);
    if (!rates.differ && !is_variable) {
        return due;
    }
    const Micros position = frame.position + shift_;
    const double radius = rates.slower_interval - container_rounding;
    // So few frames of such an input fit the window that no shift could be found for it.
    const bool is_sparse = rates.slower_interval >= 8 * rates.interval;
    const int64_t least = rates.is_reduced ? furthest_ + 1 : furthest_;
    Frame* const timed = best;
    for (int64_t number = due + Rates::reach_ahead;
         number >= std::max(due - rates.reach_back, least); --number) {
        Frame* other = scene.reference(number);
        // Frames that come close together push each other into the encode's later slots.
        const double ahead = is_variable ? 1.5 * radius : rates.slower_interval;
        const double reach = number > furthest_ ? ahead : radius;
        if (other == nullptr ||
            (std::abs(other->position - position) >= reach && !(is_sparse && number < due))) {
            continue;
        }
        const bool is_better = timed == nullptr
                                   ? best == nullptr && rates.is_reduced
                                   : is_clearly_better(frame, *other, *timed) &&
                                         preference({.frame = &frame, .reference = other},
                                                    {.frame = &frame, .reference = best}) > 0;
        best = is_better ? other : best;
    }
    return best != nullptr ? best->number : due;
}

void Matcher::describe_pair(const Scene& scene, int64_t due, Decision& decision) {
    const Rates& rates = scene.rates;
    Frame& frame = *decision.frame;
    Frame& partner = *decision.partner;
    decision.moved = (shift_ != 0 || partner.number != due) &&
                     std::abs(partner.position - frame.position) > rates.interval / 2;
    const Candidate pair{&frame, previous_.get(), &partner, previous_partner_.get()};
    decision.repeated = looks_at_pictures_ && is_repeat(pair);
    decision.is_frozen = previous_ && !is_moving(pair);

    // Within the slower interval, a shift only follows a converter's rounding.
    if (std::abs(shift_ - named_shift_) >
        (rates.differ ? rates.slower_interval - container_rounding : 0)) {
        named_shift_ = shift_;
        decision.new_shift = std::llround(shift_ / rates.interval);
    }

    const Micros position = frame.position + named_shift_;
    const double progress =
        previous_position_ ? position - *previous_position_ : named_shift_ + rates.slower_interval;
    const int64_t passed_over =
        partner.number - std::max(furthest_ + 1, scene.references.first_number);
    const auto unfilled = static_cast<int64_t>(progress / rates.slower_interval - 0.75);
    decision.missing = std::max<int64_t>(std::min(unfilled, passed_over), 0);
    previous_position_ = position;
    furthest_ = std::max(furthest_, partner.number);
    previous_partner_ = without_payload(partner);
}

Decision Matcher::decide(const Scene& scene) {
    const References& references = scene.references;
    const int64_t due = scene.due(*frames_.front(), shift_);
    int64_t number = is_ramping_ ? ramp(scene, due) : due;
    if (looks_at_pictures_ && !is_ramping_) {
        number = choose_nearby(scene, due);
    }

    Decision decision{.frame = frames_.front(),
                      .partner = nullptr,
                      .place = std::clamp(number, earliest_, references.end_number - 1),
                      .is_before_reference = number < earliest_,
                      .is_after_reference = number >= references.end_number};
    decision.is_lead_in = decision.is_before_reference && shift_ < 0;
    if (number == decision.place) {
        decision.partner = references.frames.end()[number - references.end_number];
        describe_pair(scene, due, decision);
    }
    if (looks_at_pictures_ && !decision.is_before_reference) {
        step_check_.add_frame(*decision.frame, decision.partner.get(), decision.is_frozen,
                              std::llround(shift_ / scene.rates.interval), was_confirmed_);
    }
    previous_ = without_payload(*decision.frame);
    frames_.pop_front();
    return decision;
}

} // namespace s2vk::pairing
