#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace s2vk::test {

using Arguments = std::vector<std::string>;

/// Concatenates argument lists: `join({input, {"-f", "null", "-"}})`.
Arguments join(std::initializer_list<Arguments> parts);

struct RunOptions {
    /// Changes to this process's environment; std::nullopt removes a variable.
    std::map<std::string, std::optional<std::string>> environment = {};
    std::filesystem::path directory = {};
    /// Only a guard against hangs: a program still running then is killed.
    std::chrono::seconds timeout = std::chrono::minutes(5);
};

struct Outcome {
    std::string command;
    int status = 0; ///< The exit status, or 128 plus the signal that ended the program.
    int signal = 0;
    bool timed_out = false;
    std::string out;
    std::string err;
    long peak_kilobytes = 0; ///< Largest resident set.

    [[nodiscard]] bool ok() const { return status == 0; }
    /// The program ended itself with an error: no crash and no hang.
    [[nodiscard]] bool refused() const { return status != 0 && signal == 0; }
};

/// Prints the command, its status and its output: `ASSERT_TRUE(outcome.ok()) << outcome`.
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// A program started without a shell, in a process group of its own. Destruction kills the group.
class Process {
public:
    /// The first argument is a path, or a name to find on PATH.
    explicit Process(const Arguments& arguments, const RunOptions& options = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] pid_t id() const { return id_; }

    /// Writes to the program's standard input, which stays open until wait().
    void send(std::string_view text) const;
    void signal(int number) const;

    /// Waits until either output holds `text`; false if the program ends or times out first.
    [[nodiscard]] bool wait_for_text(std::string_view text) const;

    Outcome wait();

private:
    class Descriptor {
    public:
        explicit Descriptor(int number = -1) : number_(number) {}
        ~Descriptor() { reset(); }
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;

        void reset(int number = -1);
        [[nodiscard]] int get() const { return number_; }
        [[nodiscard]] std::string contents() const;

    private:
        int number_;
    };

    [[nodiscard]] bool running() const;
    [[nodiscard]] bool overdue() const { return std::chrono::steady_clock::now() > deadline_; }

    std::string command_;
    std::chrono::steady_clock::time_point deadline_;
    Descriptor in_;
    Descriptor out_;
    Descriptor err_;
    pid_t id_ = 0;
};

Outcome run(const Arguments& arguments, const RunOptions& options = {});

/// For steps that prepare a test: throws, with the program's output, unless it succeeds.
Outcome run_checked(const Arguments& arguments, const RunOptions& options = {});

} // namespace s2vk::test
