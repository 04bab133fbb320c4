#pragma once

#include "analysis/study.hpp"

namespace s2vk {

inline constexpr size_t default_report_bytes = 100'000'000;

struct Report {
    std::string html;
    std::vector<std::string> notes; ///< Sentences on what the page lacks.
};

/// One page that needs no other file. Pictures take what the figures leave of `most_bytes`.
Report html_report(std::span<const Study> clips, size_t most_bytes = default_report_bytes);

} // namespace s2vk
