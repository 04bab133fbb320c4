#pragma once

#include <string>

#include "report/json.hpp"

namespace s2vk {

/// Quoted, and with `guard` in front where a spreadsheet would take it for a formula.
std::string csv_cell(const std::string& text, const std::string& guard);

/// One table of the entries of all of a summary's lists. The first column names each one's list.
std::string summary_csv(const Json& summary);

} // namespace s2vk
