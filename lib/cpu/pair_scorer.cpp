#include "cpu/pair_scorer.hpp"

#include <algorithm>

namespace s2vk {

std::vector<std::vector<PlaneSums>> PairScorer::compare(const Plan& plan, const Source& reference,
                                                        std::span<const Source> distorted,
                                                        float background,
                                                        std::span<const ErrorMaps> maps) {
    const size_t count = 1 + distorted.size();
    pictures_.resize(std::max(pictures_.size(), count));
    const std::span pictures(pictures_.data(), count);
    for (size_t index = 0; index < count; ++index) {
        const Source& source = index == 0 ? reference : distorted[index - 1];
        PictureStream& picture = pictures[index];
        picture.reader.start(*source.conversion, plan, *source.picture, background);
        picture.planes.resize(plan.planes.size());
        for (size_t plane = 0; plane < plan.planes.size(); ++plane) {
            picture.planes[plane].start(plan.planes[plane], index == 0);
        }
    }

    std::vector sums(distorted.size(), std::vector<PlaneSums>(plan.planes.size()));
    std::vector<StepInput> inputs(count);
    const auto take_step = [&](size_t plane, int end) {
        for (size_t index = 0; index < count; ++index) {
            PlaneStream& stream = pictures[index].planes[plane];
            inputs[index] = {stream.window(end), stream.carry(),
                             index > 0 ? &sums[index - 1][plane] : nullptr,
                             index == 1 && !maps.empty() ? &maps[plane] : nullptr};
        }
        const PlaneStep step = {plan.planes[plane], end - step_rows - blur_radius, inputs[0],
                                std::span(inputs).subspan(1)};
        (step.plane.blur == Blur::recursion ? recursion_step : fir_step)(step);
    };

    std::vector<int> rows_taken(plan.planes.size());
    for (int begin = 0; begin < plan.size.height; begin += step_rows) {
        const int end = std::min(begin + step_rows, plan.size.height);
        for (PictureStream& picture : pictures) {
            picture.reader.read(begin, end,
                                [&](int plane, int y) { return picture.planes[plane].row(y); });
        }
        for (size_t index = 0; index < plan.planes.size(); ++index) {
            const PlanePlan& plane = plan.planes[index];
            // Past the last row, zeros push the lagging results out.
            const int ready = end == plan.size.height
                                  ? round_up(plane.size.height + blur_radius, step_rows)
                                  : end >> plane.scale;
            while (rows_taken[index] + step_rows <= ready) {
                rows_taken[index] += step_rows;
                take_step(index, rows_taken[index]);
            }
        }
    }
    return sums;
}

} // namespace s2vk
