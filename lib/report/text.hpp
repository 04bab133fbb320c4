#pragma once

#include <string>
#include <string_view>

/// Text that is the same in every locale.
namespace s2vk {

inline constexpr int log_decimals = 6;

std::string fixed(double value, int decimals = log_decimals);

/// The number that a reader of fixed(value, decimals) gets back.
double as_printed(double value, int decimals = log_decimals);

std::string lower_case(std::string_view text);

} // namespace s2vk
