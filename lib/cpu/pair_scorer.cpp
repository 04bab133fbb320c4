#include "cpu/pair_scorer.hpp"

#include <algorithm>

namespace s2vk {

void PairScorer::start(const Plan& plan, const Source& source, float background, size_t picture) {
    PictureStream& stream = pictures_[picture];
    stream.reader.start(*source.conversion, plan, *source.picture, background);
    stream.planes.resize(plan.planes.size());
    stream.sums.assign(plan.planes.size(), {});
    for (size_t plane = 0; plane < plan.planes.size(); ++plane) {
        stream.planes[plane].start(plan.planes[plane], picture == 0);
    }
}

void PairScorer::take_steps(const Plan& plan, size_t index, int begin, int count,
                            std::span<const ErrorMaps> maps) {
    const PlanePlan& plane = plan.planes[index];
    StepInput inputs[steps_per_sweep][1 + S2VK_MAX_DISTORTED];
    for (size_t picture = 0; picture < picture_count_; ++picture) {
        PlaneStream& stream = pictures_[picture].planes[index];
        const Window windows = stream.windows(begin);
        for (int step = 0; step < count; ++step) {
            inputs[step][picture] = {windows + step * step_rows, stream.carry(),
                                     &pictures_[picture].sums[index],
                                     picture == 1 && !maps.empty() ? &maps[index] : nullptr};
        }
    }
    PlaneStep steps[steps_per_sweep];
    for (int step = 0; step < count; ++step) {
        steps[step] = {
            &plane, begin + step * step_rows - blur_radius, {inputs[step], picture_count_}};
    }
    if (plane.blur == Blur::recursion) {
        recursion_sweep({steps, steps + count});
    } else {
        fir_step(steps[0]);
    }
}

std::vector<std::vector<PlaneSums>> PairScorer::compare(const Plan& plan, const Source& reference,
                                                        std::span<const Source> distorted,
                                                        float background,
                                                        std::span<const ErrorMaps> maps) {
    picture_count_ = 1 + distorted.size();
    pictures_.resize(std::max(pictures_.size(), picture_count_));
    const std::span pictures(pictures_.data(), picture_count_);
    for (size_t picture = 0; picture < picture_count_; ++picture) {
        start(plan, picture == 0 ? reference : distorted[picture - 1], background, picture);
    }

    std::vector<int> rows_taken(plan.planes.size());
    for (int begin = 0; begin < plan.size.height; begin += step_rows) {
        const int end = std::min(begin + step_rows, plan.size.height);
        for (PictureStream& picture : pictures) {
            picture.reader.read(begin, end,
                                [&](int plane, int y) { return picture.planes[plane].row(y); });
        }
        for (size_t index = 0; index < plan.planes.size(); ++index) {
            const PlanePlan& plane = plan.planes[index];
            const int at_once = steps_at_once(plane) * step_rows;
            // Past the last row, zeros push the lagging results out.
            const int ready = end == plan.size.height ? plane.size.height + blur_radius
                                                      : (end >> plane.scale) / at_once * at_once;
            for (int& taken = rows_taken[index]; taken < ready; taken += at_once) {
                take_steps(plan, index, taken,
                           divide_up(std::min(ready - taken, at_once), step_rows), maps);
            }
        }
    }

    std::vector<std::vector<PlaneSums>> sums;
    for (const PictureStream& picture : pictures.subspan(1)) {
        sums.push_back(picture.sums);
    }
    return sums;
}

} // namespace s2vk
