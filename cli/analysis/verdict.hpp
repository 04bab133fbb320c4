#pragma once

#include "analysis/study.hpp"
#include "report/json.hpp"

namespace s2vk {

/// The answer, in sentences without their full stops. The first can stand alone. `summary` is the
/// clips'.
std::vector<std::string> verdict(std::span<const Study> clips, const Json& summary);

} // namespace s2vk
