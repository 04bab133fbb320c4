#pragma once

#include <string>

namespace s2vk {

/// "1:05.20", or "2:01:05.20" from an hour on.
std::string clock_text(double seconds, int decimals);

/// With its sign, even a plus.
std::string signed_text(double value, int decimals);

/// "1 frame", "2 frames".
std::string frame_count(size_t frames);

/// Prints a line on standard error.
void tell(const std::string& line);

} // namespace s2vk
