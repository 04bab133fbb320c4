#pragma once

#include <string>
#include <vector>

namespace s2vk {

/// "1:05.20", or "2:01:05.20" from an hour on.
std::string clock_text(double seconds, int decimals);

/// With its sign, even a plus.
std::string signed_text(double value, int decimals);

/// "1 frame", "2 frames".
std::string frame_count(size_t frames);

/// "a", "a and b", "a and 2 more".
std::string some_names(const std::vector<std::string>& names);

/// A file's name may hold what a terminal would obey.
std::string printable(std::string text);

/// Prints a line on standard error.
void tell(const std::string& line);

} // namespace s2vk
