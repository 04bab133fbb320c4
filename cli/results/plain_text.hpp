#pragma once

#include <iosfwd>

#include "analysis/findings.hpp"

namespace s2vk {

/// Prints tables of the encodes, their differences and the BD-rates. `pool` names a statistic for
/// one more column, or is empty.
void print_findings(std::ostream& out, const Study& study, const Findings& findings,
                    const std::string& pool);

/// Of each group against the first.
void print_bd_rates(std::ostream& out, std::span<const NamedPoints> groups);

} // namespace s2vk
