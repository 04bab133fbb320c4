#include "scoring/board.hpp"

#include <algorithm>

namespace s2vk {
namespace {

// How far planning may run ahead of the reader. A frame's thumbnail takes 19 kB.
constexpr int64_t most_frames_ahead = 12'000;
constexpr int64_t most_bytes_ahead = 600'000'000;

int64_t bytes_of(const Slot& slot) {
    return slot.coded.gop ? slot.coded.own_packet().size : 0;
}

} // namespace

void Board::fail(std::exception_ptr failure) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) {
        failure_ = std::move(failure);
    }
    has_news_.notify_all();
}

bool Board::has_room() const {
    return frames_ahead_ < most_frames_ahead && bytes_ahead_ < most_bytes_ahead;
}

bool Board::may_plan() const {
    return !is_planning_ && !is_all_planned_ &&
           (is_reader_starved_ || (has_room() && !is_past_window_));
}

std::optional<Segment> Board::plan(int64_t length) {
    for (size_t input = 0; input < shifts_.size(); ++input) {
        planner_.follow_shift(input, shifts_[input]);
    }
    std::optional<Segment> segment = planner_.next(length);

    const std::scoped_lock lock(mutex_);
    for (size_t input = 0; segment && input < lines_.size(); ++input) {
        for (const SlotPtr& slot : segment->frames[input]) {
            slot->is_seen = !slot->coded.gop;
            lines_[input].push_back(slot);
            ++frames_ahead_;
            bytes_ahead_ += bytes_of(*slot);
        }
        std::erase_if(segment->frames[input], [](const SlotPtr& slot) { return slot->is_seen; });
    }
    is_all_planned_ = !segment;
    is_past_window_ = planner_.is_past_window();
    is_planning_ = is_reader_starved_ = false;
    has_work_.notify_all();
    has_news_.notify_all();
    return segment;
}

std::optional<Segment> Board::take(int64_t length, const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock(mutex_);
        if (!has_room()) {
            was_held_up_ = true;
        }
        has_work_.wait(lock, stop, [this] { return !urgent_.empty() || may_plan(); });
        if (stop.stop_requested()) {
            return std::nullopt;
        }
        if (!urgent_.empty()) {
            Segment segment = std::move(urgent_.front());
            urgent_.pop_front();
            return segment;
        }
        is_planning_ = true;
        lock.unlock();
        if (std::optional<Segment> segment = plan(length); segment && segment->length > 0) {
            return segment;
        }
    }
}

void Board::post_frame(Slot& slot, std::shared_ptr<const pairing::Thumbnail> thumbnail) {
    const std::scoped_lock lock(mutex_);
    slot.thumbnail = std::move(thumbnail);
    slot.is_seen = true;
    if (std::ranges::any_of(lines_, [&](const auto& line) {
            return !line.empty() && line.front().get() == &slot;
        })) {
        has_news_.notify_all();
    }
}

void Board::post_scores(const SlotPair& pair, const S2vkResult& result) {
    const std::scoped_lock lock(mutex_);
    for (size_t input = 0; input + 1 < pair.size(); ++input) {
        if (pair[input] && pair[input]->partner == pair.back()->number) {
            pair[input]->score = result.scores[input];
        }
    }
    // Before then, frames wake the reader often enough.
    if (is_all_planned_ || is_past_window_) {
        has_news_.notify_all();
    }
}

template <class Condition>
bool Board::await(std::unique_lock<std::mutex>& lock, Condition condition) {
    const bool holds = has_news_.wait_for(lock, std::chrono::milliseconds(50),
                                          [&] { return failure_ || condition(); });
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    return holds;
}

std::optional<Board::Seen> Board::next_frame(size_t input) {
    std::unique_lock lock(mutex_);
    std::deque<SlotPtr>& line = lines_[input];
    const auto has_come = [&] {
        if (line.empty() && !is_all_planned_ && !std::exchange(is_reader_starved_, true)) {
            has_work_.notify_all();
        }
        return line.empty() ? is_all_planned_ : line.front()->is_seen;
    };
    if (!await(lock, has_come)) {
        return std::nullopt;
    }
    if (line.empty()) {
        return Seen{};
    }
    Seen seen{line.front(), std::move(line.front()->thumbnail)};
    line.pop_front();
    const bool could_plan = may_plan();
    --frames_ahead_;
    bytes_ahead_ -= bytes_of(*seen.slot);
    if (!could_plan && may_plan()) {
        has_work_.notify_all();
    }
    return seen;
}

SlotPair Board::settle(SlotPair pair) {
    const std::scoped_lock lock(mutex_);
    for (size_t input = 0; input + 1 < pair.size(); ++input) {
        if (pair[input] &&
            std::exchange(pair[input]->partner, pair.back()->number) != pair.back()->number) {
            pair[input]->score.reset();
        } else {
            pair[input].reset();
        }
    }
    return pair;
}

void Board::put_first(Segment segment) {
    const std::scoped_lock lock(mutex_);
    urgent_.push_back(std::move(segment));
    has_work_.notify_all();
}

void Board::pause() {
    std::unique_lock lock(mutex_);
    // Once, so that any news ends it.
    await(lock, [is_woken = false]() mutable { return std::exchange(is_woken, true); });
}

bool Board::collect_scores(const SlotPair& pair, bool wait, std::span<S2vkLogPair> scores) {
    std::unique_lock lock(mutex_);
    const auto are_in = [&] {
        return std::all_of(pair.begin(), pair.end() - 1,
                           [](const SlotPtr& slot) { return !slot || slot->score; });
    };
    if (!(wait ? await(lock, are_in) : are_in())) {
        return false;
    }
    for (size_t input = 0; input < scores.size(); ++input) {
        scores[input].score = pair[input] ? pair[input]->score.value_or(S2vkScore{}) : S2vkScore{};
    }
    return true;
}

} // namespace s2vk
