#include "workload/workload.hpp"

#include <algorithm>

namespace s2vk {

Workload make_workload(const S2vkInputs& inputs, const S2vkSettings& settings) {
    const Size size{inputs.reference.width, inputs.reference.height};
    Workload workload{.plan = make_plan(size, settings.mode),
                      .conversions = {make_conversion(inputs.reference, size, settings.chroma)},
                      .backgrounds = inputs.reference.has_alpha != 0 ? std::vector{0.1F, 0.9F}
                                                                     : std::vector{0.5F},
                      .heat_map = settings.heat_map != 0};
    for (const S2vkFormat& format : std::span(inputs.distorted, inputs.distorted_count)) {
        workload.conversions.push_back(make_conversion(format, size, settings.chroma));
    }
    return workload;
}

const S2vkPicture& picture_of(const S2vkSubmission& submission, int input) {
    return input == 0 ? submission.reference : submission.distorted[input - 1];
}

bool is_present(const S2vkPicture& picture) {
    return picture.vulkan != nullptr ||
           std::ranges::any_of(picture.planes, [](const void* plane) { return plane != nullptr; });
}

S2vkResult conclude(const Workload& workload, const S2vkSubmission& submission,
                    std::span<const Measurement> measurements) {
    S2vkResult result{.tag = submission.tag, .scores = {}};
    for (int input = 0; input < workload.distorted_count(); ++input) {
        if (!is_present(submission.distorted[input])) {
            continue;
        }
        const Measurement* worst = nullptr;
        for (const Measurement& measurement : measurements) {
            const S2vkScore candidate = score(workload.plan, measurement.sums[input]);
            if (worst == nullptr || candidate.score < result.scores[input].score) {
                worst = &measurement;
                result.scores[input] = candidate;
            }
        }
        if (input == 0 && submission.heat_map != nullptr) {
            draw_heat_map(workload.plan, worst->maps, worst->sums[0], submission.heat_map,
                          submission.heat_map_stride);
        }
    }
    return result;
}

} // namespace s2vk
