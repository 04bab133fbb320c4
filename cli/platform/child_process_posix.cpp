#include "platform/child_process.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scope_exit.hpp"

namespace s2vk::platform {
namespace {

constexpr int not_started_status = 127;
constexpr int stop_check_ms = 100;

double seconds_of(const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

/// Not posix_spawn, which cannot tie the child's life to ours; nor fork, which would copy the
/// mappings of a GPU's memory.
pid_t start(char* const* arguments, int output) {
    const pid_t parent = getpid();
    // NOLINTBEGIN(clang-analyzer-*fork,bugprone-unsafe-functions): only system calls follow
    const pid_t child = vfork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
            dup2(output, STDERR_FILENO) >= 0 &&
            dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0) {
            execvp(arguments[0], arguments);
        }
        _exit(not_started_status);
    }
    // NOLINTEND(clang-analyzer-*fork,bugprone-unsafe-functions)
    return child;
}

std::string read_to_end(int pipe, pid_t child, const std::function<bool()>& should_stop) {
    std::string text;
    std::array<char, 4096> block{};
    for (pollfd waiting{.fd = pipe, .events = POLLIN, .revents = 0}; !should_stop();) {
        if (poll(&waiting, 1, stop_check_ms) > 0) {
            const ssize_t size = read(pipe, block.data(), block.size());
            if (size <= 0) {
                return text;
            }
            text.append(block.data(), static_cast<size_t>(size));
        }
    }
    kill(child, SIGKILL);
    return text;
}

} // namespace

ChildExit run_child(std::span<const std::string> arguments,
                    const std::function<bool()>& should_stop) {
    std::vector<char*> words;
    for (const std::string& argument : arguments) {
        words.push_back(const_cast<char*>(argument.c_str()));
    }
    words.push_back(nullptr);
    const std::string failure = "cannot run " + arguments.front();
    // Where our own parent had it ignored, the child's status would be lost.
    std::signal(SIGCHLD, SIG_DFL);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), failure);
    }
    const ScopeExit closer([&ends] { close(ends[0]); });
    const auto started = std::chrono::steady_clock::now();
    const pid_t child = start(words.data(), ends[1]);
    const int cause = errno; // a child of vfork shares it
    close(ends[1]);
    if (child < 0) {
        throw std::system_error(cause, std::generic_category(), failure);
    }
    ChildExit result{.output = read_to_end(ends[0], child, should_stop)};
    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == not_started_status && result.output.empty()) {
        throw std::system_error(cause, std::generic_category(), failure);
    }
    result.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    result.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    result.wall_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return result;
}

std::string sibling_program(const std::string& name) {
    std::error_code unknown;
    const std::filesystem::path path =
        std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename(name);
    return !unknown && std::filesystem::exists(path, unknown) ? path.string() : name;
}

} // namespace s2vk::platform
