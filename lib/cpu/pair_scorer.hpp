#pragma once

#include <span>
#include <vector>

#include "color/xyb_reader.hpp"
#include "cpu/plane_stream.hpp"

namespace s2vk {

struct Source {
    const Conversion* conversion;
    const S2vkPicture* picture;
};

/// Scores on the calling thread. It holds only scratch memory, and serves one thread at a time.
class PairScorer {
public:
    /// Gives, for each distorted picture, the sums of each of the plan's planes. Unless `maps` is
    /// empty, it has an entry for each plane and gets the first distorted picture's errors.
    std::vector<std::vector<PlaneSums>> compare(const Plan& plan, const Source& reference,
                                                std::span<const Source> distorted, float background,
                                                std::span<const ErrorMaps> maps = {});

private:
    struct PictureStream {
        XybReader reader;
        std::vector<PlaneStream> planes;
        std::vector<PlaneSums> sums;
    };

    void start(const Plan& plan, const Source& source, float background, size_t picture);

    /// Takes `count` steps of the plane at `index`, with new rows from `begin` on.
    void take_steps(const Plan& plan, size_t index, int begin, int count,
                    std::span<const ErrorMaps> maps);

    size_t picture_count_ = 0;
    std::vector<PictureStream> pictures_; ///< The reference first.
};

} // namespace s2vk
