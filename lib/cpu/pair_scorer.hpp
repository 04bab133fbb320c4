#pragma once

#include <memory>
#include <span>
#include <vector>

#include "color/conversion.hpp"
#include "metric/heat_map.hpp"
#include "metric/score.hpp"

namespace s2vk {

struct Source {
    const Conversion* conversion;
    const S2vkPicture* picture;
};

/// Scores on the calling thread. It holds only scratch memory, and serves one thread at a time.
class PairScorer {
public:
    PairScorer();
    PairScorer(PairScorer&&) noexcept;
    PairScorer& operator=(PairScorer&&) noexcept;
    ~PairScorer();

    /// Gives, for each distorted picture, the sums of each of the plan's planes. Unless `maps` is
    /// empty, it has an entry for each plane and gets the first distorted picture's errors.
    std::vector<std::vector<PlaneSums>> compare(const Plan& plan, const Source& reference,
                                                std::span<const Source> distorted, float background,
                                                std::span<const ErrorMaps> maps = {});

    struct Scratch;

private:
    std::unique_ptr<Scratch> scratch_;
};

} // namespace s2vk
