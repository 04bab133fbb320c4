#pragma once

#include <span>

#include "logs/record.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// Scores the files, writing rows to the sinks as they come. An input that is damaged ends there,
/// and the totals say so. Any other failure throws, and leaves the rows so far in the sinks.
Record score(const ScoreRequest& request, std::span<const S2vkLogSink> sinks);

} // namespace s2vk
