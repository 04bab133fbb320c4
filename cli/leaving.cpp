#include "leaving.hpp"

#include <iostream>
#include <mutex>
#include <vector>

#include "platform/this_process.hpp"

namespace s2vk {
namespace {

struct Left {
    std::mutex mutex;
    std::vector<std::shared_ptr<void>> objects;
};

Left& left() {
    static auto* const never_destroyed = new Left;
    return *never_destroyed;
}

} // namespace

void leave_to_exit(std::shared_ptr<void> object) {
    const std::scoped_lock lock(left().mutex);
    left().objects.push_back(std::move(object));
}

void destroy_left_objects() {
    const std::scoped_lock lock(left().mutex);
    left().objects.clear();
}

void exit_at_once(int status) {
    std::cout.flush();
    platform::end_process(status);
}

} // namespace s2vk
