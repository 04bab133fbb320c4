#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace s2vk {

using Arguments = std::vector<std::string>;

inline Arguments& operator+=(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
}

/// A program to start, with no shell, and where the lines that it prints go.
struct Program {
    Arguments arguments;
    std::function<void(std::string_view line)> on_output;
    std::function<void(std::string_view line)> on_message;
    Arguments environment{}; ///< NAME=value, ahead of this process's own.
};

/// Runs the programs side by side until all have ended, and says whether all succeeded. A failure
/// or an interruption asks the others to stop.
bool run_together(std::span<const Program> programs);

/// The program's standard output. A failure throws, with its messages.
std::string output_of(const Arguments& arguments);

/// From now on SIGINT, SIGTERM and SIGHUP stop the running programs rather than this one.
void catch_interruptions();

/// The signal that was caught, or 0.
int interruption();

} // namespace s2vk
