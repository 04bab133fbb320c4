#pragma once

#include <memory>

/// A GPU's decoders take longer to close one by one than with the process.
namespace s2vk {

/// The object must have no work going on.
void leave_to_exit(std::shared_ptr<void> object);

/// For a process that goes on to another run, and needs the GPU's memory back.
void destroy_left_objects();

/// Flushes standard output, and runs no library's exit handlers.
[[noreturn]] void exit_at_once(int status);

} // namespace s2vk
