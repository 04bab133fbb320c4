#pragma once

#include <cstdint>

namespace s2vk::vulkan {

using uint = uint32_t;
using Address = uint64_t;

#define SHARED_FUNCTION constexpr
#include "../../shaders/interface.h"
#undef SHARED_FUNCTION

} // namespace s2vk::vulkan
