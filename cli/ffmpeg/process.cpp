#include "ffmpeg/process.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <list>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace s2vk {
namespace {

std::atomic<int> caught_signal = 0;

/// A pipe from a child, cut into lines.
class LinePipe {
public:
    explicit LinePipe(std::function<void(std::string_view)> on_line)
        : on_line_(std::move(on_line)) {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
        }
    }
    LinePipe(const LinePipe&) = delete;
    LinePipe& operator=(const LinePipe&) = delete;
    ~LinePipe() {
        close_reader();
        close_writer();
    }

    /// Negative once the child has closed its end.
    [[nodiscard]] int reader() const { return ends_[0]; }
    [[nodiscard]] int writer() const { return ends_[1]; }
    void close_reader() { close(std::exchange(ends_[0], -1)); }
    void close_writer() { close(std::exchange(ends_[1], -1)); }

    void read_some() {
        std::array<char, 65536> bytes;
        const ssize_t count = read(reader(), bytes.data(), bytes.size());
        if (count <= 0) {
            close_reader();
            return;
        }
        pending_.append(bytes.data(), count);
        size_t start = 0;
        for (size_t end = 0; (end = pending_.find('\n', start)) != std::string::npos;) {
            on_line_(std::string_view(pending_).substr(start, end - start));
            start = end + 1;
        }
        pending_.erase(0, start);
    }

private:
    std::function<void(std::string_view)> on_line_;
    std::array<int, 2> ends_{-1, -1};
    std::string pending_;
};

/// A list that ends in null: `texts`, then those of another such list.
std::vector<char*> c_strings(const Arguments& texts, char** more = nullptr) {
    std::vector<char*> list;
    for (const std::string& text : texts) {
        list.push_back(const_cast<char*>(text.c_str()));
    }
    for (; more != nullptr && *more != nullptr; ++more) {
        list.push_back(*more);
    }
    list.push_back(nullptr);
    return list;
}

class Child {
public:
    explicit Child(const Program& program)
        : program_(program), pipes_{LinePipe(program.on_output), LinePipe(program.on_message)} {
        const std::vector<char*> arguments = c_strings(program.arguments);
        const std::vector<char*> environment = c_strings(program.environment, environ);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, pipes_[0].writer(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, pipes_[1].writer(), STDERR_FILENO);
        const int cause = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(),
                                      environment.data());
        posix_spawn_file_actions_destroy(&actions);
        if (cause != 0) {
            throw std::system_error(cause, std::generic_category(),
                                    "cannot start " + program.arguments[0]);
        }
        for (LinePipe& pipe : pipes_) {
            pipe.close_writer();
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ != 0) {
            kill(id_, SIGKILL);
            waitpid(id_, nullptr, 0);
        }
    }

    std::span<LinePipe> pipes() { return pipes_; }
    [[nodiscard]] bool ended() const { return pipes_[0].reader() < 0 && pipes_[1].reader() < 0; }
    void ask_to_stop() const { kill(id_, SIGTERM); }

    /// Waits for the program to end.
    bool succeeded() {
        int status = 0;
        waitpid(std::exchange(id_, 0), &status, 0);
        if (WIFSIGNALED(status) && WTERMSIG(status) != SIGTERM && interruption() == 0) {
            program_.on_message(program_.arguments[0] + ": " + strsignal(WTERMSIG(status)));
        }
        return status == 0;
    }

private:
    const Program& program_;
    std::array<LinePipe, 2> pipes_;
    pid_t id_ = 0;
};

void read_some(std::list<Child>& children) {
    std::vector<pollfd> watched;
    for (Child& child : children) {
        for (const LinePipe& pipe : child.pipes()) {
            watched.push_back({pipe.reader(), POLLIN, 0});
        }
    }
    constexpr int milliseconds_to_notice_a_signal = 100;
    poll(watched.data(), watched.size(), milliseconds_to_notice_a_signal);
    auto state = watched.begin();
    for (Child& child : children) {
        for (LinePipe& pipe : child.pipes()) {
            if (state++->revents != 0) {
                pipe.read_some();
            }
        }
    }
}

} // namespace

bool run_together(std::span<const Program> programs) {
    std::list<Child> children(programs.begin(), programs.end());
    bool failed = false;
    bool stopping = false;
    while (!children.empty()) {
        if ((failed || interruption() != 0) && !std::exchange(stopping, true)) {
            for (const Child& child : children) {
                child.ask_to_stop();
            }
        }
        read_some(children);
        for (auto child = children.begin(); child != children.end();) {
            if (child->ended()) {
                failed = !child->succeeded() || failed;
                child = children.erase(child);
            } else {
                ++child;
            }
        }
    }
    return !failed && !stopping;
}

std::string output_of(const Arguments& arguments) {
    std::string output;
    std::string messages;
    const Program program{
        arguments, [&](std::string_view line) { output.append(line).push_back('\n'); },
        [&](std::string_view line) { messages.append(messages.empty() ? "" : "\n").append(line); }};
    if (!run_together({&program, 1})) {
        throw std::runtime_error(messages.empty() ? arguments[0] + " failed" : messages);
    }
    return output;
}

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

} // namespace s2vk
