#include "pairing/step_check.hpp"

#include <algorithm>
#include <cmath>

#include "pairing/refusal.hpp"

namespace s2vk::pairing {
namespace {

/// The share of a pair's error under which another frame may end the run.
constexpr float beyond_doubt = 0.25F;

constexpr size_t kept_probes = 32;
constexpr size_t witnesses = 4; ///< Probes in a row.

/// Nearer than this, a better frame is a defect of the encode or a shift, and no cause to stop.
constexpr int64_t least_distance = 5;

/// A still opening hides a wrong rate while the inputs drift apart, so they may be this far off.
constexpr size_t index_history = 2048;
constexpr int strikes_for_index = 8;

template <class Item> void push_bounded(std::deque<Item>& items, Item item, size_t most) {
    items.push_back(std::move(item));
    if (items.size() > most) {
        items.pop_front();
    }
}

} // namespace

StepCheck::Sample StepCheck::sample_of(const Frame& frame) {
    return {frame.thumbnail->outline(), frame.number, frame.index, frame.position};
}

void StepCheck::judge(const std::deque<Probe>& probes, size_t first, Side side) const {
    const Probe& start = probes[first];
    Micros first_lag = 0;
    float errors = 0;
    for (size_t n = first; n < first + witnesses; ++n) {
        const std::optional<Match>& match = probes[n].matches[side];
        if (!match) {
            return;
        }
        const Micros lag = match->frame.position - probes[n].sides[side].position;
        first_lag = n == first ? lag : first_lag;
        if (std::abs(lag - first_lag) > 2 * probes[n].duration) {
            return;
        }
        errors += n == first || n + 1 == first + witnesses ? match->error : 0;
    }
    // One picture could be this near to both, so an input may merely be frozen.
    const Outline& last = probes[first + witnesses - 1].sides[side].outline;
    if (start.sides[side].outline.error(last) <= 2 * errors) {
        return;
    }

    const Sample found = start.matches[side].value_or(Match{}).frame;
    const Sample& frame = side == distorted_side ? start.sides[side] : found;
    const Sample& reference = side == distorted_side ? found : start.sides[side];
    const int64_t offset = offset_ + start.shift +
                           (reference.number - start.sides[reference_side].number) -
                           (frame.number - start.sides[distorted_side].number);
    const S2vkNoteKind kind = frame.index == reference.index ? S2VK_NOTE_NEEDS_INDEX
                              : start.was_in_step            ? S2VK_NOTE_OUT_OF_STEP
                                                             : S2VK_NOTE_NEEDS_OFFSET;
    throw Refusal(make_note(kind, input_, offset, frame.number, reference.number));
}

void StepCheck::search(Side side, const Sample& later, float own_error) {
    const Side other = side == distorted_side ? reference_side : distorted_side;
    for (std::deque<Probe>* probes : {&thinning_.kept, &close_.kept}) {
        bool improved = false;
        for (Probe& probe : *probes) {
            std::optional<Match>& best = probe.matches[side];
            if (later.number - probe.sides[other].number < least_distance) {
                continue;
            }
            const float error = probe.sides[side].outline.error(later.outline);
            if (error < beyond_doubt * std::min(probe.error, own_error) &&
                (!best || error < best->error)) {
                best = {later, error};
                improved = true;
            }
        }
        for (size_t first = 0; improved && first + witnesses <= probes->size(); ++first) {
            judge(*probes, first, side);
        }
    }
}

// A frame where the index is only a little better neither counts nor clears the count.
void StepCheck::compare_by_index() {
    while (!unmatched_references_.empty()) {
        const Sample& reference = unmatched_references_.front();
        while (!unmatched_frames_.empty() && unmatched_frames_[0].frame.index < reference.index) {
            unmatched_frames_.pop_front();
        }
        if (reference.index >= next_index_) {
            return;
        }
        if (!unmatched_frames_.empty() && unmatched_frames_[0].frame.index == reference.index) {
            const auto& [frame, paired_error] = unmatched_frames_.front();
            const float error = frame.outline.error(reference.outline);
            strikes_ = error > paired_error ? 0 : strikes_ + (error < beyond_doubt * paired_error);
            if (strikes_ == strikes_for_index) {
                throw Refusal(
                    make_note(S2VK_NOTE_NEEDS_INDEX, input_, 0, frame.number, reference.number));
            }
        }
        unmatched_references_.pop_front();
    }
}

void StepCheck::add_frame(const Frame& frame, const Frame* partner, bool is_frozen, int64_t shift,
                          bool was_in_step) {
    next_index_ = frame.index + 1;
    if (!frame.thumbnail || (partner != nullptr && !partner->thumbnail)) {
        return;
    }
    const Sample sample = sample_of(frame);
    if (partner == nullptr) {
        push_bounded(unmatched_frames_, {sample, sample.outline.error(last_partner_)},
                     index_history);
        compare_by_index();
        search(reference_side, sample, INFINITY);
        return;
    }
    last_partner_ = partner->thumbnail->outline();
    const float error = sample.outline.error(last_partner_);
    if (partner->index != frame.index && !is_frozen) {
        push_bounded(unmatched_frames_, {sample, error}, index_history);
    }
    compare_by_index();
    search(reference_side, sample, error);

    for (Probes* probes : {&thinning_, &close_}) {
        if (pairs_ >= probes->next_pair) {
            // Even steps could fall in with those of an input that repeats its pictures.
            probes->next_pair += probes == &thinning_ ? pairs_ / 2 + 2 : 5 + probes->count % 4 * 2;
            ++probes->count;
            push_bounded(probes->kept,
                         {.sides = {sample, sample_of(*partner)},
                          .matches = {},
                          .error = error,
                          .duration = std::max(frame.duration, partner->duration),
                          .shift = shift,
                          .was_in_step = was_in_step},
                         kept_probes);
        }
    }
    ++pairs_;
}

void StepCheck::add_reference(const Frame& reference) {
    if (reference.thumbnail) {
        const Sample sample = sample_of(reference);
        push_bounded(unmatched_references_, sample, index_history);
        compare_by_index();
        search(distorted_side, sample, INFINITY);
    }
}

} // namespace s2vk::pairing
