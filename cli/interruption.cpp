#include "interruption.hpp"

#include <atomic>
#include <csignal>
#include <stdexcept>

namespace s2vk {
namespace {

std::atomic<int> caught_signal = 0;

} // namespace

void catch_interruptions() {
    struct sigaction action{};
    action.sa_handler = [](int number) { caught_signal = number; };
    // A second signal of a kind ends this process at once.
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        sigaction(number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) { // as under nohup
            sigaction(number, &action, nullptr);
        }
    }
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
