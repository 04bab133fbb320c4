#pragma once

namespace s2vk {

/// Parses the arguments and does what they ask. Gives the exit status, or throws for a failure.
int run_command_line(int argc, char** argv);

} // namespace s2vk
