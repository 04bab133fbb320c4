#pragma once

#include "base/messenger.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk {

/// Checks the inputs, fills in every missing tag, and tells the user how each input is read.
/// Throws an Error that names the cause, and the option that overrides it where there is one.
S2vkInputs settle(const S2vkInputs& inputs, const Messenger& messenger);

} // namespace s2vk
