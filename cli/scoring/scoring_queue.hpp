#pragma once

#include "scoring/board.hpp"
#include "scoring/gpus.hpp"

namespace s2vk {

/// Takes the workers' pairs, in any order, to whichever engine has room, and posts their scores.
class ScoringQueue {
public:
    /// Gives a picture of each input, whose formats all others must have.
    using Examples = std::function<Pictures()>;
    using SetupCheck = std::function<void(const S2vkSetup&)>;

    ScoringQueue(Gpus& gpus, Board& board, Examples examples, SetupCheck check);

    /// Waits while the queue is full.
    void push(SlotPair pair, Pictures pictures, const std::stop_token& stop);

    /// The first engine's, or null while it is still opening.
    [[nodiscard]] const S2vkSetup* setup() const { return setup_; }

private:
    struct Item {
        SlotPair pair;
        Pictures pictures;
        int64_t bytes = 0;
    };

    std::optional<Item> pop(bool wait, const std::stop_token& stop);
    void serve(Scorer& scorer, const std::stop_token& stop);
    void serve_more_gpus(const std::stop_token& stop);

    Gpus& gpus_;
    Board& board_;
    Examples examples_;
    std::atomic<const S2vkSetup*> setup_ = nullptr;
    std::mutex mutex_;
    std::condition_variable_any has_room_;
    std::condition_variable_any has_items_;
    std::deque<Item> items_;
    int64_t bytes_ = 0;
    std::jthread first_;
    std::jthread others_;
};

} // namespace s2vk
