#pragma once

#include <iosfwd>

#include "analysis/study.hpp"
#include "report/json.hpp"

namespace s2vk {

/// Prints tables of the encodes, their differences, the BD-rates and the encoders' times.
/// `summary` is the clips', and `pool` names a statistic for one more column, or is empty.
void print_tables(std::ostream& out, std::span<const Study> clips, const Json& summary,
                  const std::string& pool);

/// A line for each of one clip's.
void print_bd_rates(std::ostream& out, const Json& rates);

} // namespace s2vk
