#pragma once

#include "analysis/findings.hpp"
#include "report_page/pictures.hpp"

namespace s2vk {

/// One page that needs no other file. Its size does not grow with the video's length.
std::string html_report(const Study& study, const Findings& findings, const WorstFrames& worst);

} // namespace s2vk
