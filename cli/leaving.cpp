#include "leaving.hpp"

#include <iostream>
#include <mutex>
#include <vector>

#include "platform/this_process.hpp"

namespace s2vk {

void leave_to_exit(std::shared_ptr<void> object) {
    static std::mutex mutex;
    static auto* const left = new std::vector<std::shared_ptr<void>>;
    const std::scoped_lock lock(mutex);
    left->push_back(std::move(object));
}

void exit_at_once(int status) {
    std::cout.flush();
    platform::end_process(status);
}

} // namespace s2vk
