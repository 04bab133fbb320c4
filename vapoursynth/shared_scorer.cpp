#include "shared_scorer.hpp"

#include "base/scope_exit.hpp"

namespace s2vk {

void SharedScorer::align(int frames, const std::function<Pictures(int frame)>& pair_at) {
    constexpr int most_looks = 32;
    const int looks = std::min(frames, most_looks);
    for (int look = 0; look < looks && (look == 0 || !inspector_.is_settled()); ++look) {
        Pictures pictures = pair_at(static_cast<int>(int64_t{frames} * look / looks));
        inspector_.look(pictures, {});
    }
    inspector_.finish();
}

bool SharedScorer::deliver_oldest(bool wait) {
    const std::optional<Scored> scored = scorer_.collect(wait);
    if (scored) {
        *in_flight_.front() = scored->result.scores[0];
        in_flight_.pop_front();
        delivered_.notify_all();
    }
    return scored.has_value();
}

SharedScorer::Answer SharedScorer::submit(Pictures& pictures) {
    inspector_.look(pictures, {});
    if (!scorer_.suits(pictures)) {
        while (deliver_oldest(/*wait=*/true)) {
        }
        scorer_.configure(pictures);
    }
    while (!scorer_.submit(pictures)) {
        deliver_oldest(/*wait=*/true);
    }
    return in_flight_.emplace_back(std::make_shared<std::optional<S2vkScore>>());
}

// Waiting inside the engine would keep the other threads from submitting.
S2vkScore SharedScorer::score(Pictures pictures) {
    std::unique_lock lock(mutex_);
    try {
        const Answer answer = failure_ ? nullptr : submit(pictures);
        while (!failure_) {
            if (const std::optional<S2vkScore> known = *answer) {
                return *known;
            }
            if (in_flight_.front() != answer) {
                delivered_.wait(lock);
            } else if (!deliver_oldest(/*wait=*/false)) {
                const Backend::Pause pause = scorer_.pause();
                lock.unlock();
                const ScopeExit relock([&] { lock.lock(); });
                pause();
            }
        }
    } catch (...) {
        failure_ = std::current_exception();
        delivered_.notify_all();
    }
    std::rethrow_exception(failure_);
}

} // namespace s2vk
