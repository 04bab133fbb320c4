#pragma once

#include <optional>

#include "logs/record.hpp"
#include "results/destination.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// A list is of folders, or of more stills than a video's log can hold.
enum class InputKind { videos, animations, stills, list };

/// Videos, unless every input is a folder or in a still format. Tells the user where stills will
/// be read by FFmpeg, and not by their own libraries.
InputKind kind_of_inputs(const ScoreRequest& request);

/// Scores stills, prints the results and writes the logs and the summary. Gives a record, unless
/// it is a list. Throws at the end if any pair failed.
std::optional<Record> compare_stills(const ScoreRequest& request, InputKind kind,
                                     Destination& destination, const std::string& pool);

} // namespace s2vk
