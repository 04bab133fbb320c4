#include "scoring/scoring_queue.hpp"

#include "workload/picture_layout.hpp"

namespace s2vk {
namespace {

// While the engine opens, there is room for what the processors decode in that time.
constexpr int64_t most_bytes_while_opening = 600'000'000;
constexpr int64_t most_bytes = 100'000'000;

} // namespace

ScoringQueue::ScoringQueue(Gpus& gpus, Board& board, Examples examples, SetupCheck check)
    : gpus_(gpus), board_(board), examples_(std::move(examples)),
      first_([this, check = std::move(check)](const std::stop_token& stop) {
          board_.guard([&] {
              Scorer& scorer = gpus_.first_scorer();
              scorer.configure(examples_());
              check(*scorer.setup());
              setup_ = scorer.setup();
              serve(scorer, stop);
          });
      }),
      others_(
          [this](const std::stop_token& stop) { board_.guard([&] { serve_more_gpus(stop); }); }) {}

void ScoringQueue::serve_more_gpus(const std::stop_token& stop) {
    std::vector<std::jthread> threads;
    threads.reserve(gpus_.more_scorers());
    for (size_t index = 0; index < gpus_.more_scorers(); ++index) {
        threads.emplace_back([this, index, stop] {
            board_.guard([&] {
                const std::unique_ptr<Scorer> scorer = gpus_.open_another(index);
                scorer->configure(examples_());
                serve(*scorer, stop);
            });
        });
    }
}

void ScoringQueue::push(SlotPair pair, Pictures pictures, const std::stop_token& stop) {
    Item item{std::move(pair), std::move(pictures)};
    for (const auto& picture : item.pictures) {
        item.bytes += picture ? static_cast<int64_t>(PictureLayout(picture->format).bytes) : 0;
    }
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, stop, [this] {
        return bytes_ < (setup_ != nullptr ? most_bytes : most_bytes_while_opening);
    });
    bytes_ += item.bytes;
    items_.push_back(std::move(item));
    has_items_.notify_one();
}

std::optional<ScoringQueue::Item> ScoringQueue::pop(bool wait, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto has_item = [this] { return !items_.empty(); };
    if (!(wait ? has_items_.wait(lock, stop, has_item)
               : has_items_.wait_for(lock, stop, std::chrono::milliseconds(1), has_item))) {
        return std::nullopt;
    }
    Item item = std::move(items_.front());
    items_.pop_front();
    bytes_ -= item.bytes;
    if (bytes_ < most_bytes) {
        has_room_.notify_one();
    }
    return item;
}

void ScoringQueue::serve(Scorer& scorer, const std::stop_token& stop) {
    std::deque<SlotPair> in_flight;
    const auto post_oldest = [&](bool wait) {
        const std::optional<Scored> scored = scorer.collect(wait);
        if (scored) {
            board_.post_scores(in_flight.front(), scored->result);
            in_flight.pop_front();
        }
        return scored.has_value();
    };
    while (!stop.stop_requested()) {
        if (std::optional<Item> item = pop(scorer.is_idle(), stop)) {
            while (!scorer.submit(item->pictures)) {
                post_oldest(/*wait=*/true);
            }
            in_flight.push_back(std::move(item->pair));
        }
        while (post_oldest(/*wait=*/false)) {
        }
    }
}

} // namespace s2vk
