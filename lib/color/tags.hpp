#pragma once

#include <string>

#include "ssimulacra2_vk.h"

namespace s2vk {

// FFmpeg's names. A code point that has none is given as its number.
std::string matrix_name(int matrix);
std::string transfer_name(int transfer);
std::string primaries_name(int primaries);
std::string range_name(S2vkRange range);
std::string siting_name(S2vkSiting siting);

} // namespace s2vk
