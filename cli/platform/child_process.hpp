#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

namespace s2vk::platform {

struct ChildExit {
    bool succeeded = false;
    double cpu_seconds = 0;
    double wall_seconds = 0;
    std::string output; ///< Its standard output and error.
};

/// Runs a program to its end, with no shell and no input. `arguments` starts with its path, or
/// with a name to find on the PATH. It is killed once `should_stop` holds, and if this process
/// dies. Throws if it cannot be started.
ChildExit run_child(std::span<const std::string> arguments,
                    const std::function<bool()>& should_stop);

/// The path of the program of that name beside this one, or just the name if there is none.
std::string sibling_program(const std::string& name);

} // namespace s2vk::platform
