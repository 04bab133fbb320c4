#pragma once

#include <span>

#include "decode/input.hpp"
#include "report/json.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// Where a file or a URL is, for a log.
Json location_json(const std::string& name);

/// That, and what identifies its content.
Json file_json(const std::string& name);

/// That, and how it is read.
Json identity_json(const Input& input);

/// The settings that the command adds to a log: its overrides, and each file's identity and
/// bitrate. It reads the encodes through. `groups` has one for each; the reference is last.
Json command_settings(const ScoreRequest& request, std::span<const Input> inputs,
                      std::span<const std::string> groups, const std::stop_token& stop);

} // namespace s2vk
