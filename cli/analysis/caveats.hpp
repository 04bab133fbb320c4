#pragma once

#include "analysis/study.hpp"

namespace s2vk {

/// Sentences on what the runs' figures leave out. What holds for several encodes is said once.
/// `encodes` are the runs' inputs, in order.
std::vector<std::string> caveats_of(std::span<const Record> runs, std::span<const Encode> encodes);

} // namespace s2vk
