#pragma once

#include <condition_variable>
#include <mutex>

#include "session/inspector.hpp"

namespace s2vk {

/// One engine for all of VapourSynth's threads. Those that wait for a score take turns to drive it.
class SharedScorer {
public:
    SharedScorer(const S2vkSettings& settings, S2vkAlign align)
        : inspector_(align), scorer_(settings) {}

    /// Settles whether an input of another size is scaled or cropped, so that no score depends on
    /// the order of requests. `pair_at` gives a frame's pictures.
    void align(int frames, const std::function<Pictures(int frame)>& pair_at);

    /// After a failure, every call throws it.
    S2vkScore score(Pictures pictures);

private:
    using Answer = std::shared_ptr<std::optional<S2vkScore>>;

    Answer submit(Pictures& pictures);
    bool deliver_oldest(bool wait);

    std::mutex mutex_;
    std::condition_variable delivered_;
    Inspector inspector_;
    Scorer scorer_;
    std::deque<Answer> in_flight_;
    std::exception_ptr failure_;
};

} // namespace s2vk
