#include "scoring/planner.hpp"

#include <algorithm>

namespace s2vk {
namespace {

// In reference frames: what pairing needs to see on either side of a window.
constexpr int64_t lead_in = 4 * pairing::shift_window;
constexpr int64_t lead_out = pairing::shift_window + 16;

/// Segments of a high bitrate are shorter, as their packets are held.
constexpr int64_t usual_segment_bytes = 64'000'000;

} // namespace

Planner::Planner(std::span<Input> inputs, const pairing::Settings& settings, bool skips_ahead)
    : settings_(settings), first_decoded_(skips_ahead ? settings.window.first - lead_in : 0) {
    tracks_.reserve(inputs.size());
    for (Input& input : inputs) {
        const int number = static_cast<int>(tracks_.size());
        tracks_.push_back(
            {FrameIndex(input, input.take_demuxer()), pairing::make_clock(settings, number)});
    }
}

std::vector<CodedFrame> Planner::opening(size_t input, size_t count) {
    std::vector<CodedFrame> frames;
    while (frames.size() < count && tracks_[input].index.peek(frames.size()) != nullptr) {
        frames.push_back(*tracks_[input].index.peek(frames.size()));
    }
    if (frames.empty()) {
        throw NeedsOnePass("an input has no frames");
    }
    return frames;
}

const Planner::Timed* Planner::peek(size_t input, size_t ahead) {
    Track& track = tracks_[input];
    while (ahead >= track.coming.size()) {
        std::optional<CodedFrame> coded = track.index.next();
        if (!coded) {
            return nullptr;
        }
        const auto frame = std::make_shared<pairing::Frame>(track.clock.stamp(coded->timing));
        const auto slot = std::make_shared<Slot>(std::move(*coded), frame->number);
        if (frame->skipped) {
            slot->coded.gop = slot->coded.earlier_gop = nullptr;
            track.skipped.push_back(slot);
            continue;
        }
        track.coming.push_back({slot, frame});
        if (&track == &tracks_.back()) {
            references_.add(frame);
        }
    }
    return &track.coming[ahead];
}

Planner::Timed Planner::take(size_t input, Step& step) {
    Timed timed = std::move(tracks_[input].coming.front());
    tracks_[input].coming.pop_front();
    CodedFrame& coded = timed.slot->coded;
    step.bytes += coded.own_packet().size;
    if (!step.is_decoded) {
        coded.gop = coded.earlier_gop = nullptr;
    }
    step.frames[input].push_back(timed.slot);
    return timed;
}

void Planner::take_due_frames(size_t input, Step& step) {
    const S2vkSegment& window = settings_.window;
    const bool is_scored =
        step.place >= window.first && (window.end == 0 || step.place < window.end);
    size_t pair = 0;
    while (const Timed* coming = peek(input)) {
        const int64_t due = references_.due(coming->frame->position + tracks_[input].shift,
                                            coming->frame->duration, step.place);
        if (due > step.place) {
            return;
        }
        const auto [slot, frame] = take(input, step);
        if (due == step.place && is_scored && frame->index % settings_.subsample == 0) {
            if (pair == step.pairs.size()) {
                step.pairs.emplace_back(tracks_.size()).back() = step.frames.back().back();
            }
            slot->partner = step.place;
            step.pairs[pair++][input] = slot;
        }
    }
}

bool Planner::has_steps(size_t count) {
    const size_t reference = tracks_.size() - 1;
    while (steps_.size() < count) {
        Step step{.frames = std::vector<std::vector<SlotPtr>>(tracks_.size())};
        bool has_frames = false;
        for (size_t input = 0; input < tracks_.size(); ++input) {
            const Timed* coming = peek(input);
            step.frames[input] = std::exchange(tracks_[input].skipped, {});
            step.waste += coming != nullptr
                              ? coming->slot->coded.lead / static_cast<double>(tracks_.size())
                              : 0;
            has_frames = has_frames || coming != nullptr || !step.frames[input].empty();
        }
        if (!has_frames) {
            return false;
        }
        const Timed* shown = peek(reference);
        const bool has_reference = shown != nullptr;
        step.place = has_reference ? shown->slot->number : next_place_;
        next_place_ = step.place + 1;
        step.is_decoded = step.place >= first_decoded_;
        if (has_reference) {
            peek(reference, 1); // whose time ends this one's
            take(reference, step);
        }
        for (size_t input = 0; input < reference; ++input) {
            if (has_reference) {
                take_due_frames(input, step);
            } else if (peek(input) != nullptr) {
                take(input, step);
            }
        }
        if (has_reference) {
            references_.frames.pop_front();
        }
        steps_.push_back(std::move(step));
    }
    return true;
}

// The further a segment runs over its length, the more waste it accepts to come to an end.
size_t Planner::choose_cut(int64_t length) {
    constexpr double acceptable_waste = 0.1;
    size_t best = 0;
    double least_cost = INFINITY;
    int64_t bytes = 0;
    for (size_t count = 1;; ++count) {
        if (!has_steps(count + 1)) {
            const bool is_worth_cutting =
                best > 0 && steps_[best].waste <= acceptable_waste * static_cast<double>(best);
            return is_worth_cutting ? best : count;
        }
        const Step& after = steps_[count];
        const auto frames = static_cast<double>(count);
        bytes += steps_[count - 1].bytes;
        length = bytes > usual_segment_bytes
                     ? std::min<int64_t>(length, static_cast<int64_t>(count))
                     : length;
        const double excess = frames / static_cast<double>(length);
        if (!steps_.front().is_decoded) {
            if (after.is_decoded || excess >= 1) {
                return count;
            }
            continue;
        }
        if (settings_.window.end > 0 && after.place == settings_.window.end + lead_out &&
            excess < 1.5) {
            return count;
        }
        const double cost = after.waste / frames + acceptable_waste / 2 * std::abs(excess - 1);
        if (excess >= 0.5 && cost < least_cost) {
            best = count;
            least_cost = cost;
        }
        if (excess >= 1 &&
            steps_[best].waste <= acceptable_waste * excess * static_cast<double>(best)) {
            return best;
        }
    }
}

std::optional<Segment> Planner::next(int64_t length) {
    if (!has_steps(1)) {
        return std::nullopt;
    }
    Segment segment{.frames = std::vector<std::vector<SlotPtr>>(tracks_.size())};
    for (size_t count = choose_cut(length); count > 0; --count, steps_.pop_front()) {
        Step& step = steps_.front();
        for (size_t input = 0; input < tracks_.size(); ++input) {
            std::ranges::move(step.frames[input], std::back_inserter(segment.frames[input]));
        }
        std::ranges::move(step.pairs, std::back_inserter(segment.pairs));
        segment.length += static_cast<int>(step.is_decoded);
        planned_place_ = step.place + 1;
    }
    return segment;
}

bool Planner::is_past_window() const {
    return settings_.window.end > 0 && planned_place_ >= settings_.window.end + lead_out;
}

} // namespace s2vk
