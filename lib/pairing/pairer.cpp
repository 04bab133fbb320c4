#include "pairing/pairer.hpp"

#include <algorithm>

#include "pairing/refusal.hpp"

namespace s2vk::pairing {

Clock make_clock(const Settings& settings, int input) {
    const int64_t skip = input == settings.distorted_count ? settings.offset : -settings.offset;
    return {input, settings.sync, std::max<int64_t>(skip, 0),
            settings.landmarks.empty() ? S2vkLandmarks{} : settings.landmarks[input]};
}

bool Pairer::Track::has_frames() const {
    return decided || !skipped.empty() || !matcher.waiting().empty();
}

Pairer::Pairer(Settings settings) : settings_(std::move(settings)) {
    settings_.landmarks.resize(reference_input() + 1);
    for (int input = 0; input <= reference_input(); ++input) {
        clocks_.push_back(make_clock(settings_, input));
        if (input < reference_input()) {
            tracks_.push_back({Matcher(input, settings_.sync == S2VK_SYNC_AUTO, settings_.offset)});
        }
    }
}

FramePtr Pairer::stamp(int input, const S2vkTiming& timing) {
    return std::make_shared<Frame>(clocks_[input].stamp(timing));
}

void Pairer::add(int input, FramePtr frame) {
    if (input == reference_input()) {
        if (!frame->skipped) {
            references_.add(std::move(frame));
        }
    } else if (Track& track = tracks_[input]; !track.stopped && !frame->skipped) {
        track.matcher.add(std::move(frame));
    } else if (!track.stopped && input == 0) {
        track.skipped.push_back(std::move(frame));
    }
}

void Pairer::end(int input) {
    (input == reference_input() ? references_.ended : tracks_[input].ended) = true;
}

bool Pairer::is_past_window(int64_t place) const {
    return settings_.window.end > 0 && place >= settings_.window.end;
}

bool Pairer::is_in_window(int64_t place) const {
    return place >= settings_.window.first && !is_past_window(place);
}

bool Pairer::covers_window() const {
    return is_past_window(clocks_.back().next_number());
}

bool Pairer::must_read_on(const Track& track) const {
    return settings_.reads_on && settings_.sync == S2VK_SYNC_AUTO && !track.matcher.was_confirmed();
}

bool Pairer::is_confirmed() const {
    return settings_.sync != S2VK_SYNC_AUTO || std::ranges::all_of(tracks_, [](const Track& track) {
               return track.matcher.was_confirmed();
           });
}

std::vector<Tally> Pairer::tallies() const {
    std::vector<Tally> all(tracks_.size());
    std::ranges::transform(tracks_, all.begin(), &Track::tally);
    return all;
}

// The last frame stays until the end, as the matchers tell the time by it.
void Pairer::retire_references(bool all) {
    int64_t keep_from = references_.end_number - (all ? 0 : 1);
    for (const Track& track : tracks_) {
        keep_from = track.is_live() ? std::min(keep_from, track.matcher.earliest()) : keep_from;
    }
    auto& frames = references_.frames;
    for (; !frames.empty() && frames.front()->number < keep_from; frames.pop_front()) {
        const Frame& reference = *frames.front();
        for (size_t input = 0; input < tracks_.size(); ++input) {
            Track& track = tracks_[input];
            track.matcher.pass(references_, reference.number + 1);
            const bool is_cut_off =
                settings_.shortest && !track.is_live() && reference.number > track.furthest;
            track.tally.unpaired_reference +=
                static_cast<int>(is_in_window(reference.number) &&
                                 (reference.met >> input & 1U) == 0 && !is_cut_off);
        }
    }
}

// An undecided track, whose next group might come first, wins a tie.
Pairer::Track* Pairer::earliest_track(unsigned ignored) {
    Track* earliest = nullptr;
    int64_t earliest_rank = INT64_MAX;
    for (size_t input = 0; input < tracks_.size(); ++input) {
        Track& track = tracks_[input];
        const int64_t rank = track.decided ? 2 * track.furthest + 1
                                           : 2 * std::max(track.furthest, track.matcher.earliest());
        if (track.is_live() && (ignored >> input & 1U) == 0 && rank < earliest_rank) {
            earliest = &track;
            earliest_rank = rank;
        }
    }
    return earliest;
}

/// Notes the window's ends that lie before `place`, where the track's next frame is.
void Pairer::reach(Track& track, int64_t place) {
    if (settings_.window.first > 0 && place >= settings_.window.first && !track.tally.first_seam) {
        track.tally.first_seam = track.last;
    }
    if (is_past_window(place) && !track.tally.last_seam) {
        track.tally.last_seam = track.last;
    }
}

void Pairer::record(Track& track, Decision decision) {
    if (decision.is_after_reference && settings_.shortest) {
        track.stopped = true;
        return;
    }
    const Frame& frame = *decision.frame;
    track.furthest = std::max(track.furthest, decision.place);
    reach(track, track.furthest);
    const bool is_checked = frame.thumbnail || settings_.sync != S2VK_SYNC_AUTO;
    track.last = {frame.number + 1, std::nullopt};
    if (decision.partner) {
        decision.partner->met |= 1U << (&track - tracks_.data());
        if (is_checked && track.matcher.is_settled()) {
            track.last.reference_frame = decision.partner->number;
        }
    }

    if (is_in_window(track.furthest)) {
        // After a seek by landmarks there is no going back for more.
        if (!track.matcher.is_settled() && settings_.landmarks.back().first_frame == 0 &&
            settings_.landmarks[&track - tracks_.data()].first_frame == 0) {
            throw Unsettled();
        }
        Tally& tally = track.tally;
        tally.unpaired_distorted += static_cast<int>(!decision.partner);
        tally.lead_in += static_cast<int>(decision.is_lead_in);
        tally.moved += static_cast<int>(decision.moved);
        tally.repeated += static_cast<int>(decision.repeated);
        tally.missing += decision.missing;
        if (decision.new_shift) {
            tally.shifts.push_back({frame.number, decision.place, *decision.new_shift});
        }
    }
    if (!is_in_window(track.furthest) || frame.index % settings_.subsample != 0) {
        decision.partner.reset();
    }
    track.decided = std::move(decision);
}

// Asking a filter graph for a frame of the first input can bring on a change of format, before
// which its frames must leave. So the other inputs go first, until they have come as far.
int Pairer::before_first_input() const {
    const Matcher& first = tracks_[0].matcher;
    if (first.waiting().empty()) {
        return 0;
    }
    if (!references_.ended && !first.is_covered(references_)) {
        return reference_input();
    }
    for (int input = 1; input < reference_input(); ++input) {
        const Track& track = tracks_[input];
        const auto& waiting = track.matcher.waiting();
        if (!track.ended && !track.stopped &&
            (waiting.empty() || waiting.back()->position < first.waiting().back()->position)) {
            return input;
        }
    }
    return 0;
}

/// Works on an undecided track, and gives the input that it needs if it cannot.
std::optional<int> Pairer::advance(Track& track, bool hurries) {
    const auto input = static_cast<int>(&track - tracks_.data());
    if (is_past_window(track.matcher.earliest()) && !must_read_on(track)) {
        track.stopped = true;
        return std::nullopt;
    }
    if (!track.skipped.empty()) {
        track.decided = {.frame = std::move(track.skipped.front()), .partner = nullptr};
        track.skipped.pop_front();
        return std::nullopt;
    }
    if (track.matcher.waiting().empty()) {
        return input;
    }
    if (references_.frames.empty()) {
        return reference_input();
    }
    auto step = track.matcher.next(
        references_, {.has_all_frames = track.ended,
                      .has_all_references = references_.ended || (hurries && input == 0),
                      .hurries = hurries,
                      .late_start = clocks_.back().start() - clocks_[input].start()});
    if (auto* decision = std::get_if<Decision>(&step)) {
        record(track, std::move(*decision));
        return std::nullopt;
    }
    if (is_past_window(track.matcher.earliest()) && !must_read_on(track)) {
        return std::nullopt;
    }
    return std::get<Need>(step) == Need::frame ? input : reference_input();
}

Group Pairer::take_group(const Track& leader) {
    Group group{leader.decided ? leader.decided->partner : nullptr, {}, leader.furthest};
    for (Track& track : tracks_) {
        const bool belongs = track.decided && track.furthest == group.place &&
                             track.decided->partner == group.reference;
        group.distorted.push_back(belongs ? std::exchange(track.decided, {}) : std::nullopt);
    }
    return group;
}

// The rest of the reference is read to count it, and to see whether an input came from there.
Pairer::Step Pairer::finish() {
    const bool reads_on =
        std::ranges::any_of(tracks_, [this](const Track& track) { return must_read_on(track); });
    if (!references_.ended && !settings_.shortest && (!covers_window() || reads_on)) {
        return Needs{reference_input()};
    }
    retire_references(/*all=*/true);
    for (Track& track : tracks_) {
        reach(track, INT64_MAX);
    }
    return Done{};
}

Pairer::Step Pairer::next(bool hurries) {
    const bool is_segment = settings_.window.first > 0 || settings_.window.end > 0;
    for (int input = 0; input <= reference_input(); ++input) {
        const bool is_reference = input == reference_input();
        const bool has_ended = is_reference ? references_.ended : tracks_[input].ended;
        if (has_ended && clocks_[input].timed() == 0 && (is_reference || !is_segment)) {
            throw Refusal(make_note(S2VK_NOTE_NO_FRAMES, input, clocks_[input].arrived()));
        }
    }
    hurries = hurries && tracks_[0].has_frames();
    for (unsigned ignored = 0;;) {
        retire_references(/*all=*/false);
        Track* track = earliest_track(ignored);
        if (track == nullptr) {
            return ignored != 0 ? Needs{reference_input()} : finish();
        }
        if (track->decided) {
            return take_group(*track);
        }
        if (const std::optional<int> needed = advance(*track, hurries)) {
            if (!hurries || track == tracks_.data()) {
                return Needs{*needed == 0 ? before_first_input() : *needed};
            }
            ignored |= 1U << (track - tracks_.data());
        }
    }
}

} // namespace s2vk::pairing
