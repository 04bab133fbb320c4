#include "base/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

namespace s2vk {

ThreadPool::ThreadPool(int threads) {
    for (int worker = 0; worker < threads; ++worker) {
        workers_.emplace_back([this, worker](const std::stop_token& stop) { work(stop, worker); });
    }
}

std::future<void> ThreadPool::post(Task task) {
    std::packaged_task<void(int)> packaged(std::move(task));
    std::future<void> done = packaged.get_future();
    {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(packaged));
    }
    posted_.notify_one();
    return done;
}

void ThreadPool::for_each(int count, const std::function<void(int, int)>& body) {
    std::atomic<int> next = 0;
    const auto take_indices = [&](int worker) {
        for (int index = next++; index < count; index = next++) {
            body(index, worker);
        }
    };
    std::vector<std::future<void>> helpers;
    helpers.reserve(workers_.size());
    std::exception_ptr failure;
    try {
        for (int i = 0; i < std::min(count, size()); ++i) {
            helpers.push_back(post(take_indices));
        }
    } catch (...) {
        failure = std::current_exception();
    }
    // The helpers use this stack frame, so all must end before a failure leaves it.
    std::ranges::for_each(helpers, &std::future<void>::wait);
    if (failure) {
        std::rethrow_exception(failure);
    }
    std::ranges::for_each(helpers, &std::future<void>::get);
}

void ThreadPool::work(const std::stop_token& stop, int worker) {
    while (true) {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, stop, [this] { return !tasks_.empty(); });
        if (stop.stop_requested()) {
            return;
        }
        auto task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task(worker);
    }
}

} // namespace s2vk
