#pragma once

#include "results/destination.hpp"
#include "scoring/request.hpp"

/// What each form of the command does, once its arguments are parsed.
namespace s2vk {

void compare(const ScoreRequest& request, const Outputs& outputs);

/// A log's group, where it has one, replaces those saved in it.
void report(const std::vector<EncodeFile>& logs, const Outputs& outputs);

void merge(const std::vector<std::string>& logs, const Outputs& outputs);

} // namespace s2vk
