#pragma once

#include "encoding/recipe.hpp"
#include "results/destination.hpp"
#include "scoring/request.hpp"
#include "target/search.hpp"

namespace s2vk {

struct TargetRequest {
    std::string source;
    std::string output;
    Recipe recipe;
    Goal goal;
    std::string ffmpeg;
    bool overwrites = false;
};

/// Delivers the smallest encode that reaches the goal, by the pool of `outputs`.
void target(const TargetRequest& request, const ScoreRequest& scoring, const Outputs& outputs);

} // namespace s2vk
