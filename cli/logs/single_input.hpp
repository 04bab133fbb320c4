#pragma once

#include "logs/record.hpp"

namespace s2vk {

/// What a run says of one of its encodes, as a run of its own.
Record single_input(const Record& run, size_t input);

} // namespace s2vk
