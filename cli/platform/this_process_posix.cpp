#include "platform/this_process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace s2vk::platform {

void catch_stop_requests(void (*note)(int signal)) {
    struct sigaction action{};
    action.sa_handler = note;
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        sigaction(number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) { // as under nohup
            sigaction(number, &action, nullptr);
        }
    }
}

void end_process(int status) {
    std::_Exit(status);
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void give_way_to_other_threads() {
    // Linux's sched_attr, which the C library does not declare.
    const struct {
        uint32_t size = 48;
        uint32_t policy = SCHED_BATCH;
        uint64_t flags = 0;
        int32_t nice = std::max(getpriority(PRIO_PROCESS, 0), 10);
        uint32_t priority = 0;
        std::array<uint64_t, 3> turn_nanoseconds{20'000'000};
    } attributes;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

} // namespace s2vk::platform
