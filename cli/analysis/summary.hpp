#pragma once

#include "analysis/bd_rate.hpp"
#include "analysis/study.hpp"
#include "report/json.hpp"

/// A comparison's tables as data, in the form of docs/summary.md. NaN is printed as null.
namespace s2vk {

Json summarise(std::span<const Study> clips);

/// Of an entry of `encodes`: those missing within it, and at its ends.
size_t frames_lacking(const Json& encode);

/// A member for each statistic.
Json statistics_json(const std::vector<double>& scores);

/// An entry for each curve but the first, which is the anchor.
Json bd_rates_json(std::span<const NamedPoints> curves, const std::string& clip);

} // namespace s2vk
