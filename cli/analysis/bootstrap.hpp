#pragma once

#include <optional>
#include <span>

namespace s2vk {

struct ConfidenceInterval {
    double low = 0;
    double high = 0;
};

inline constexpr size_t fewest_values_for_interval = 20;

/// A 95% interval for the mean of a series whose neighbours are correlated. The same series always
/// gives the same interval.
std::optional<ConfidenceInterval> mean_interval(std::span<const double> series);

} // namespace s2vk
