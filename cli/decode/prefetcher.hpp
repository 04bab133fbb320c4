#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace s2vk {

/// Makes a sequence of items on a thread of its own, a few ahead of whoever takes them.
template <class Item> class Prefetcher {
public:
    /// Gives nothing after the last item.
    using Maker = std::function<std::optional<Item>(const std::stop_token&)>;

    Prefetcher(size_t depth, Maker make)
        : depth_(depth), make_(std::move(make)),
          thread_([this](const std::stop_token& stop) { work(stop); }) {}

    /// Whether take() would not wait.
    bool wait_for(std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, patience, [this] { return ended_ || !items_.empty(); });
    }

    /// The maker's failure is thrown here, after the items that came before it.
    std::optional<Item> take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return ended_ || !items_.empty(); });
        if (items_.empty() && failure_) {
            std::rethrow_exception(failure_);
        }
        if (items_.empty()) {
            return std::nullopt;
        }
        std::optional<Item> item(std::move(items_.front()));
        items_.pop_front();
        changed_.notify_all();
        return item;
    }

private:
    void work(const std::stop_token& stop) {
        std::exception_ptr failure;
        try {
            while (std::optional<Item> item = stop.stop_requested() ? std::nullopt : make_(stop)) {
                std::unique_lock lock(mutex_);
                items_.push_back(std::move(*item));
                changed_.notify_all();
                changed_.wait(lock, stop, [this] { return items_.size() < depth_; });
            }
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        failure_ = failure;
        ended_ = true;
        changed_.notify_all();
    }

    size_t depth_;
    Maker make_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Item> items_;
    std::exception_ptr failure_;
    bool ended_ = false;
    std::jthread thread_;
};

} // namespace s2vk
