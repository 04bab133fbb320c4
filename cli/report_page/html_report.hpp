#pragma once

#include "analysis/study.hpp"

namespace s2vk {

struct Report {
    std::string html;
    std::vector<std::string> notes; ///< Sentences on what the page lacks.
};

/// One page that needs no other file. Its size does not grow with the videos' length.
Report html_report(std::span<const Study> clips);

} // namespace s2vk
