#pragma once

#include <condition_variable>
#include <mutex>

#include "scoring/planner.hpp"

namespace s2vk {

/// What the threads of a split run share. Workers take segments and post thumbnails and scores, in
/// any order; one reader collects them in the file's order.
class Board {
public:
    Board(Planner& planner, size_t inputs)
        : planner_(planner), lines_(inputs), shifts_(inputs - 1) {}

    /// Stops the run. The first failure is thrown at the reader.
    void fail(std::exception_ptr failure);

    /// Runs a thread's work, and fails the run if that throws.
    template <class Work> void guard(const Work& work) {
        try {
            work();
        } catch (...) {
            fail(std::current_exception());
        }
    }

    // For workers.

    /// Waits for a segment of about this length. Nothing once stopped.
    std::optional<Segment> take(int64_t length, const std::stop_token& stop);

    /// Whether a worker has had to wait for the reader, since this was last asked.
    bool take_holdup() { return was_held_up_.exchange(false); }

    void post_frame(Slot& slot, std::shared_ptr<const pairing::Thumbnail> thumbnail);
    void post_scores(const SlotPair& pair, const S2vkResult& result);

    // For the reader. Those that wait do so briefly, and give false or nothing if that was in vain.

    struct Seen {
        SlotPtr slot; ///< Null after the input's last frame.
        std::shared_ptr<const pairing::Thumbnail> thumbnail;
    };
    std::optional<Seen> next_frame(size_t input);

    /// Makes these the pair's partners. Gives the pair less the frames that already had them.
    SlotPair settle(SlotPair pair);

    /// Has a segment done ahead of all others.
    void put_first(Segment segment);

    void pause();
    bool collect_scores(const SlotPair& pair, bool wait, std::span<S2vkLogPair> scores);
    void note_shift(size_t input, pairing::Micros shift) { shifts_[input] = shift; }

private:
    [[nodiscard]] bool has_room() const;
    [[nodiscard]] bool may_plan() const;
    std::optional<Segment> plan(int64_t length);
    template <class Condition> bool await(std::unique_lock<std::mutex>& lock, Condition condition);

    Planner& planner_; ///< Belongs to the worker that has set `is_planning_`.
    std::mutex mutex_;
    std::condition_variable_any has_work_;
    std::condition_variable has_news_;
    std::exception_ptr failure_;

    std::vector<std::deque<SlotPtr>> lines_; ///< Each input's frames that are planned and unread.
    std::vector<std::atomic<pairing::Micros>> shifts_;
    std::deque<Segment> urgent_;
    int64_t frames_ahead_ = 0;
    int64_t bytes_ahead_ = 0;
    std::atomic<bool> was_held_up_ = false;
    bool is_planning_ = false;
    bool is_past_window_ = false;
    bool is_all_planned_ = false;
    bool is_reader_starved_ = false;
};

} // namespace s2vk
