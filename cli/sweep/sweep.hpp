#pragma once

#include "encoding/recipe.hpp"
#include "results/destination.hpp"
#include "scoring/request.hpp"

namespace s2vk {

struct SweepRequest {
    std::vector<std::string> clips;
    std::vector<Recipe> recipes;
    std::vector<int> heights; ///< With none, each clip's own.
    std::string folder = "sweep";
    std::string ffmpeg;
    int parallel = 0; ///< Encodes at once; 0: by the processors.
    Shard shard;
};

/// Makes and scores the encodes that the folder lacks, and compares them all. `scoring` says how.
void sweep(const SweepRequest& request, const ScoreRequest& scoring, Outputs outputs);

} // namespace s2vk
