#pragma once

#include <string>
#include <string_view>

/// Our text is UTF-8, and the system's is UTF-16.
namespace s2vk::platform {

std::wstring to_wide(std::string_view text);

/// The system's words for a code from GetLastError.
std::string describe_error(unsigned long code);

} // namespace s2vk::platform
