#pragma once

#include <array>
#include <map>
#include <string>

#include "ffmpeg/process.hpp"

namespace s2vk {

using FilterOptions = std::map<std::string, std::string>;

/// The filter's options that override colour tags.
inline constexpr std::array override_options{"matrix",       "range",        "transfer",
                                             "primaries",    "ref_matrix",   "ref_range",
                                             "ref_transfer", "ref_primaries"};

/// Seconds within which the filter takes two timestamps for the same.
inline constexpr double time_tolerance = 1e-4;

/// The path of a program that lies beside this one, links resolved.
std::string bundled_program(const std::string& name);

/// The start of a command line for the bundled ffmpeg.
Arguments ffmpeg_command(const std::string& log_level);

/// "name=key=value:...", with the values escaped for a filter graph.
std::string filter_text(const std::string& name, const FilterOptions& options);

} // namespace s2vk
