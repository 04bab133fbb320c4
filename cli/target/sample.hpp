#pragma once

#include "encoding/footage.hpp"
#include "encoding/scratch_folder.hpp"
#include "logs/record.hpp"
#include "target/stretches.hpp"

namespace s2vk {

/// A lossless file of stretches that stand for a whole clip.
struct ClipSample {
    std::string path;
    std::vector<Representative> stretches;

    /// From an encode of the sample, scores that are spread as the whole clip's would be.
    [[nodiscard]] std::vector<double> weighted_scores(const Record& run) const;
};

/// Samples of a clip, the smallest first. A short clip has fewer, or none.
std::vector<ClipSample> take_samples(const Footage& clip, const ScratchFolder& scratch);

} // namespace s2vk
