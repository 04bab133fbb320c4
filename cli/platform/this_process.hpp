#pragma once

namespace s2vk::platform {

/// From now on a request to stop, such as Ctrl-C, calls `note` with its signal's number. `note` may
/// only store it. A second request, or raising that signal, ends the process.
void catch_stop_requests(void (*note)(int signal));

/// Runs no exit handlers and flushes nothing.
[[noreturn]] void end_process(int status);

bool standard_error_is_terminal();

/// Lets any other thread interrupt the calling one. On Linux, the threads that it starts follow it.
void give_way_to_other_threads();

} // namespace s2vk::platform
