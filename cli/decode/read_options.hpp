#pragma once

#include <array>
#include <map>
#include <string>

namespace s2vk {

using Options = std::map<std::string, std::string>;

/// The options that override colour tags.
inline constexpr std::array override_options{"matrix",       "range",        "transfer",
                                             "primaries",    "ref_matrix",   "ref_range",
                                             "ref_transfer", "ref_primaries"};

/// How a file is to be read.
struct ReadOptions {
    Options options{};    ///< The demuxer's; "format" names the demuxer itself.
    std::string stream{}; ///< FFmpeg's stream specifier.
    std::string filter{}; ///< A filter graph with one input and one output.
    bool film_grain = true;
};

} // namespace s2vk
