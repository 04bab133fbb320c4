#pragma once

#include <string>

namespace s2vk::platform {

extern const char* const vulkan_loader_name;

/// Loads a library for good, and finds a symbol in it. A bare name is for the system to find.
/// Throws a std::runtime_error with the system's reason.
void* load_symbol(const std::string& library, const char* name);

} // namespace s2vk::platform
