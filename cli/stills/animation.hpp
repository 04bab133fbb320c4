#pragma once

#include <span>

#include "logs/record.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// Scores files of which some are animated as videos are scored, but through their own libraries.
Record score_animations(const ScoreRequest& request, std::span<const S2vkLogSink> sinks);

/// What a log's settings say of an encoded file that is shown for so many seconds.
Json encoded_file_json(const std::string& name, const std::string& group, double seconds);

} // namespace s2vk
