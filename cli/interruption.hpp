#pragma once

namespace s2vk {

/// From now on Ctrl-C and its like ask the run to stop, so that it can end its logs.
void catch_interruptions();

/// The signal that was caught, or 0.
int interruption();

void throw_if_interrupted();

} // namespace s2vk
