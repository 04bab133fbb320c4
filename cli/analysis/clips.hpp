#pragma once

#include "analysis/study.hpp"
#include "logs/record.hpp"

namespace s2vk {

/// A study for each reference that the runs have, with distinct labels and one anchor: `anchor`,
/// or else the first group. Throws if several references leave nothing to compare on each.
std::vector<Study> clips_of(std::vector<Record> runs, const std::string& anchor = "");

} // namespace s2vk
