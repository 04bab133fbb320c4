#pragma once

#include <functional>
#include <string>

#include "ssimulacra2_vk.h"

namespace s2vk {

/// Takes one line meant for the user.
using Messenger = std::function<void(S2vkSeverity, const std::string&)>;

} // namespace s2vk
