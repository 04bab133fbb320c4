#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace s2vk {

inline bool is_ready(const std::future<void>& task) {
    return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// Runs tasks in the order they were posted. Destruction drops those that have not started.
class ThreadPool {
public:
    /// `worker` is below size(), and no two tasks run with the same one at once.
    using Task = std::function<void(int worker)>;

    explicit ThreadPool(int threads);

    [[nodiscard]] int size() const { return static_cast<int>(workers_.size()); }

    std::future<void> post(Task task);

    /// Runs `body` for every index below `count` and waits. Not for use from inside a task.
    void for_each(int count, const std::function<void(int index, int worker)>& body);

private:
    void work(const std::stop_token& stop, int worker);

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::packaged_task<void(int)>> tasks_;
    std::vector<std::jthread> workers_;
};

} // namespace s2vk
