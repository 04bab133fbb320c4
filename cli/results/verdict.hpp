#pragma once

#include "analysis/study.hpp"
#include "report/json.hpp"

namespace s2vk {

/// The answer, in one sentence or in one for each group, the best first. `summary` is the clips'.
std::vector<std::string> verdict(std::span<const Study> clips, const Json& summary);

} // namespace s2vk
