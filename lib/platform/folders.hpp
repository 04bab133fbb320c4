#pragma once

#include <filesystem>

namespace s2vk::platform {

/// Our folder among the user's caches, which may not exist yet. Empty if the user has none.
std::filesystem::path cache_folder();

} // namespace s2vk::platform
