#include "ffmpeg_support/process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <sstream>
#include <system_error>
#include <thread>

#include "ffmpeg_support/files.hpp"

namespace s2vk::test {
namespace {

constexpr std::chrono::milliseconds poll_interval(5);
constexpr int signal_status_base = 128;

int checked(int result, const char* call) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), call);
    }
    return result;
}

/// Appending keeps the lines of a program and of its children from overwriting each other.
int capture_file() {
    const int file = checked(memfd_create("output", MFD_CLOEXEC), "memfd_create");
    checked(fcntl(file, F_SETFL, O_APPEND), "fcntl");
    return file;
}

Arguments environment_with(const RunOptions& options) {
    Arguments entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!options.environment.contains(text.substr(0, text.find('=')))) {
            entries.push_back(text);
        }
    }
    for (const auto& [name, value] : options.environment) {
        if (value) {
            entries.push_back(name + "=" + *value);
        }
    }
    return entries;
}

std::vector<char*> pointers_to(const Arguments& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (size_t i = 0; i < strings.size(); ++i) {
        pointers[i] = const_cast<char*>(strings[i].c_str());
    }
    return pointers;
}

} // namespace

Arguments join(std::initializer_list<Arguments> parts) {
    Arguments all;
    for (const Arguments& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "\n$" << outcome.command << "\nstatus " << outcome.status
                  << (outcome.timed_out ? " (timed out)" : "") << "\n"
                  << outcome.out << outcome.err;
}

void Process::Descriptor::reset(int number) {
    if (number_ >= 0) {
        close(number_);
    }
    number_ = number;
}

std::string Process::Descriptor::contents() const {
    return read_file("/proc/self/fd/" + std::to_string(number_));
}

Process::Process(const Arguments& arguments, const RunOptions& options)
    : deadline_(std::chrono::steady_clock::now() + options.timeout), out_(capture_file()),
      err_(capture_file()) {
    for (const std::string& argument : arguments) {
        command_ += " " + argument;
    }
    // A socket, unlike a pipe, can be written with no SIGPIPE once the program has gone.
    int ends[2];
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), "socketpair");
    const Descriptor child_in(ends[0]);
    in_.reset(ends[1]);

    const Arguments environment = environment_with(options);
    const std::vector<char*> argv = pointers_to(arguments);
    const std::vector<char*> envp = pointers_to(environment);
    id_ = checked(fork(), "fork");
    if (id_ == 0) {
        setpgid(0, 0);
        // A shell starts background jobs with interrupts ignored, and children inherit that.
        std::signal(SIGINT, SIG_DFL);
        dup2(child_in.get(), STDIN_FILENO);
        dup2(out_.get(), STDOUT_FILENO);
        dup2(err_.get(), STDERR_FILENO);
        if (options.directory.empty() || chdir(options.directory.c_str()) == 0) {
            execvpe(argv[0], argv.data(), envp.data());
        }
        std::perror(argv[0]);
        std::raise(SIGKILL); // No test may take a missing program for one that refused its input.
    }
    setpgid(id_, id_);
}

Process::~Process() {
    if (id_ != 0) {
        kill(-id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

void Process::send(std::string_view text) const {
    checked(static_cast<int>(::send(in_.get(), text.data(), text.size(), MSG_NOSIGNAL)), "send");
}

void Process::signal(int number) const {
    if (id_ != 0) {
        checked(kill(id_, number), "kill");
    }
}

bool Process::running() const {
    siginfo_t info = {};
    checked(waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT), "waitid");
    return info.si_pid == 0;
}

bool Process::wait_for_text(std::string_view text) const {
    while (true) {
        const bool last_look = !running() || overdue();
        if ((out_.contents() + err_.contents()).find(text) != std::string::npos) {
            return true;
        }
        if (last_look) {
            return false;
        }
        std::this_thread::sleep_for(poll_interval);
    }
}

Outcome Process::wait() {
    in_.reset();
    while (running() && !overdue()) {
        std::this_thread::sleep_for(poll_interval);
    }
    Outcome outcome;
    outcome.command = command_;
    outcome.timed_out = running();
    if (outcome.timed_out) {
        kill(-id_, SIGKILL);
    }
    int status = 0;
    rusage usage = {};
    checked(wait4(id_, &status, 0, &usage), "wait4");
    id_ = 0;
    outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    outcome.status =
        WIFSIGNALED(status) ? signal_status_base + outcome.signal : WEXITSTATUS(status);
    outcome.out = out_.contents();
    outcome.err = err_.contents();
    outcome.peak_kilobytes = usage.ru_maxrss;
    return outcome;
}

Outcome run(const Arguments& arguments, const RunOptions& options) {
    return Process(arguments, options).wait();
}

Outcome run_checked(const Arguments& arguments, const RunOptions& options) {
    Outcome outcome = run(arguments, options);
    if (!outcome.ok()) {
        std::ostringstream text;
        text << outcome;
        throw std::runtime_error(text.str());
    }
    return outcome;
}

} // namespace s2vk::test
