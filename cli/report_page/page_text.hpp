#pragma once

#include <string>

namespace s2vk {

/// The page, with its styles and scripts, around this JSON text.
std::string page_around(std::string_view json);

} // namespace s2vk
