#include "interruption.hpp"

#include <atomic>
#include <stdexcept>

#include "platform/this_process.hpp"

namespace s2vk {
namespace {

std::atomic<int> caught_signal = 0;

} // namespace

void catch_interruptions() {
    platform::catch_stop_requests([](int signal) { caught_signal = signal; });
}

int interruption() {
    return caught_signal;
}

void throw_if_interrupted() {
    if (caught_signal != 0) {
        throw std::runtime_error("interrupted");
    }
}

} // namespace s2vk
