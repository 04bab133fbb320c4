#pragma once

#include <span>

#include "decode/input.hpp"
#include "logs/record.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// Scores the files, writing rows to the sinks as they come. An input that is damaged ends there,
/// and the totals say so. Any other failure throws, and leaves the rows so far in the sinks.
Record score(const ScoreRequest& request, std::span<const S2vkLogSink> sinks);

/// Of a ladder, it is the best rung.
Input open_reference(const std::string& name, const ReadOptions& reading, const TagOverrides& tags);

/// Throws if an input was damaged.
void require_undamaged(const Totals& totals);

} // namespace s2vk
