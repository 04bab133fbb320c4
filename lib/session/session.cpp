#include "session/session.hpp"

#include <algorithm>

#include "color/area.hpp"

namespace s2vk {

using pairing::Group;
using pairing::Pairer;

Row make_row(const Group& group, const S2vkResult& result) {
    Row row{0, std::vector<S2vkLogPair>(group.distorted.size()),
            std::vector<PairEvents>(group.distorted.size())};
    const int64_t reference = group.reference ? group.reference->number : -1;
    // Backwards, so that the first input that is present numbers the row.
    for (size_t input = group.distorted.size(); input-- > 0;) {
        if (const auto& decision = group.distorted[input]) {
            row.time = static_cast<double>(decision->frame->time) / pairing::second;
            row.pairs[0] = {{}, decision->frame->number, reference};
            row.pairs[input] = {result.scores[input], decision->frame->number, reference};
            row.events[input] = {decision->missing, decision->repeated, decision->new_shift};
        }
    }
    return row;
}

Session::Session(pairing::Settings settings, Scorer& scorer, S2vkAlign align)
    : pairer_(std::move(settings)), scorer_(scorer), inspector_(align),
      inputs_(pairer_.settings().distorted_count + 1) {}

void Session::push(int input, std::shared_ptr<Picture> picture, const S2vkTiming& timing,
                   bool unscored) {
    Input& source = inputs_[input];
    pairing::FramePtr frame = pairer_.stamp(input, timing);
    if (frame->skipped && input > 0) {
        return;
    }
    if (!has_started_ && !source.first) {
        source.first = picture;
    }
    frame->payload = std::make_shared<Payload>(std::move(picture), unscored);
    if (has_started_) {
        draw_thumbnail(input, *frame, /*wait=*/false);
    }
    while (!source.held.empty() && source.held.front().expired()) {
        source.held.pop_front();
    }
    source.held.push_back(frame);
    source.arriving.push_back(std::move(frame));
}

void Session::end(int input) {
    inputs_[input].ended = true;
}

// The scorer is configured once every input has shown a frame, since only frames carry all the
// tags.
std::optional<int> Session::start() {
    Pictures first;
    for (const Input& input : inputs_) {
        if (!input.first && !input.ended) {
            return static_cast<int>(first.size());
        }
        first.push_back(input.first);
    }
    if (first.back()) {
        const bool is_likely = inspector_.guess(first);
        scorer_.configure(first, /*tentative=*/!is_likely);
        is_changed_ = true;
    }
    for (Input& input : inputs_) {
        input.first.reset();
    }
    has_started_ = true;
    return std::nullopt;
}

bool Session::draw_thumbnail(int input, pairing::Frame& frame, bool wait) {
    Picture* picture = static_cast<Payload*>(frame.payload.get())->picture.get();
    if (pairer_.settings().sync != S2VK_SYNC_AUTO || frame.skipped || frame.thumbnail ||
        picture == nullptr || scorer_.setup() == nullptr) {
        return true;
    }
    S2vkThumbnail thumbnail;
    if (!scorer_.thumbnail(input, *picture, wait, thumbnail)) {
        return false;
    }
    frame.thumbnail = std::make_shared<pairing::Thumbnail>(thumbnail);
    return true;
}

void Session::redraw_thumbnails() {
    for (int input = 0; input < std::ssize(inputs_); ++input) {
        for (const std::weak_ptr<pairing::Frame>& held : inputs_[input].held) {
            if (const pairing::FramePtr frame = held.lock(); frame && frame->thumbnail) {
                frame->thumbnail.reset();
                frame->correlations.clear();
                draw_thumbnail(input, *frame, /*wait=*/true);
            }
        }
    }
}

/// Passes on the frames that have their thumbnails; with `wait`, at least one.
void Session::admit(int input, bool wait) {
    Input& source = inputs_[input];
    while (!source.arriving.empty() &&
           draw_thumbnail(input, *source.arriving[0], std::exchange(wait, false))) {
        pairer_.add(input, std::move(source.arriving.front()));
        source.arriving.pop_front();
    }
    if (source.ended && source.arriving.empty()) {
        pairer_.end(input);
    }
}

// Waiting for a thumbnail from the device would stall the decoders. The input that is furthest
// behind is read on instead, and of equals the first input last: see Pairer::before_first_input.
std::optional<int> Session::input_to_read_ahead() const {
    // Large frames cost memory to hold, and come too slowly for the wait to matter.
    constexpr int most_pixels = 10'000'000;
    const S2vkFormat& format = scorer_.setup()->inputs.reference;
    const int most =
        std::min(most_pixels / (format.width * format.height), S2VK_THUMBNAILS_AHEAD / 2);

    const auto lead = [this](int input) {
        const pairing::Micros reach = input + 1 == std::ssize(inputs_) ? 6 : 0;
        const pairing::Clock& clock = pairer_.clock(input);
        return clock.last_time() - reach * clock.last_step();
    };
    std::optional<int> behind;
    for (int input = static_cast<int>(inputs_.size()) - 1; input >= 0; --input) {
        if (!inputs_[input].ended && (!behind || lead(input) < lead(*behind))) {
            behind = input;
        }
    }
    const bool has_room = std::ranges::all_of(
        inputs_, [most](const Input& input) { return std::ssize(input.arriving) <= most; });
    return has_room ? behind : std::nullopt;
}

Pictures Session::pictures_of(const Group& group) {
    const auto payload = [](const pairing::Frame& frame) -> const Payload& {
        return *static_cast<const Payload*>(frame.payload.get());
    };
    Pictures pictures;
    for (const auto& decision : group.distorted) {
        pictures.push_back(decision ? payload(*decision->frame).picture : nullptr);
    }
    if (const auto& first = group.distorted[0]) {
        is_unscored_ = payload(*first->frame).unscored;
    }
    pictures.push_back(group.reference && !is_unscored_ ? payload(*group.reference).picture
                                                        : nullptr);
    return pictures;
}

bool Session::submit_waiting() {
    if (!waiting_) {
        return true;
    }
    Group& group = *waiting_;
    const Pictures& pictures = waiting_pictures_;
    if (pictures.back() && !scorer_.suits(pictures)) {
        if (!scorer_.is_idle()) {
            return false;
        }
        const S2vkInputs before = scorer_.setup()->inputs;
        scorer_.configure(pictures);
        if (!are_cut_alike(before, scorer_.setup()->inputs)) {
            redraw_thumbnails();
        }
        is_changed_ = true;
    }
    if (!scorer_.submit(pictures)) {
        return false;
    }
    in_flight_.push_back(std::move(group));
    waiting_.reset();
    waiting_pictures_.clear();
    return true;
}

/// Gives why no more can be submitted, or nothing where the scorer is full.
std::optional<Pairer::Step> Session::submit_groups(S2vkPace pace) {
    for (int input = 0; input < std::ssize(inputs_); ++input) {
        do {
            admit(input, pace != S2VK_PACE_NORMAL);
        } while (pace != S2VK_PACE_NORMAL && !inputs_[input].arriving.empty());
    }
    while (submit_waiting()) {
        Pairer::Step step = pairer_.next(pace == S2VK_PACE_FLUSH);
        const auto* needs = std::get_if<Needs>(&step);
        if (auto* group = std::get_if<Group>(&step)) {
            waiting_pictures_ = pictures_of(*group);
            inspector_.look(waiting_pictures_, rate_ratios_of(*group));
            waiting_ = std::move(*group);
        } else if (needs == nullptr || inputs_[needs->input].arriving.empty()) {
            return step;
        } else if (const std::optional<int> other = input_to_read_ahead()) {
            return Needs{*other};
        } else {
            admit(needs->input, /*wait=*/true);
        }
    }
    return std::nullopt;
}

std::variant<Session::Output, Session::Needs, Session::Done> Session::pull(S2vkPace pace) {
    if (const std::optional<int> lacking = has_started_ ? std::nullopt : start()) {
        return Needs{*lacking};
    }
    const std::optional<Pairer::Step> halt = submit_groups(pace);
    const Needs* needs = halt ? std::get_if<Needs>(&*halt) : nullptr;
    // Waiting for the scorer when it is full is what holds back a fast source.
    std::optional<Scored> scored = scorer_.collect(needs == nullptr || pace != S2VK_PACE_NORMAL);
    if (!scored && needs != nullptr) {
        return *needs;
    }
    if (!scored) {
        inspector_.finish();
        return Done{};
    }
    Output output{make_row(in_flight_.front(), scored->result), std::move(*scored)};
    output.follows_change = std::exchange(is_changed_, false);
    in_flight_.pop_front();
    return output;
}

} // namespace s2vk
