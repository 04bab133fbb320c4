#include "workload/workload.hpp"

#include <algorithm>

#include "color/area.hpp"
#include "color/tags.hpp"

namespace s2vk {
namespace {

/// The reference mode's rounding noise grows with brightness.
S2vkMode settle_mode(const S2vkInputs& inputs, S2vkMode mode) {
    const auto is_bright = [](const S2vkFormat& format) { return is_hdr(format.transfer); };
    const bool hdr =
        is_bright(inputs.reference) ||
        std::any_of(inputs.distorted, inputs.distorted + inputs.distorted_count, is_bright);
    return mode != S2VK_MODE_AUTO ? mode : hdr ? S2VK_MODE_FAST : S2VK_MODE_REFERENCE;
}

/// The map has the reference's size, and is black outside the area that is scored.
void draw_in_area(const Workload& workload, const Measurement& measurement, uint8_t* rgb,
                  ptrdiff_t stride) {
    const Size size = workload.reference_size();
    const S2vkArea& area = workload.area;
    for (int y = 0; y < size.height && area != whole_area(size); ++y) {
        std::fill_n(rgb + y * stride, 3 * size.width, 0);
    }
    draw_heat_map(workload.plan, measurement.maps, measurement.sums[0],
                  rgb + area.top * stride + 3 * area.left, stride);
}

} // namespace

Workload make_workload(const S2vkInputs& inputs, const S2vkSettings& settings) {
    const Size size = size_of(inputs.reference);
    const std::span distorted(inputs.distorted, inputs.distorted_count);
    const S2vkArea area = common_area(inputs);
    const auto convert = [&](const S2vkFormat& format) {
        return make_conversion(format, size, settings.chroma,
                               is_cut(inputs) ? std::optional(area) : std::nullopt);
    };
    Workload workload{.plan = make_plan(size_of(area), settle_mode(inputs, settings.mode)),
                      .conversions = {convert(inputs.reference)},
                      .backgrounds = inputs.reference.has_alpha != 0 ? std::vector{0.1F, 0.9F}
                                                                     : std::vector{0.5F},
                      .heat_map = settings.heat_map != 0,
                      .area = area};
    std::ranges::transform(distorted, std::back_inserter(workload.conversions), convert);
    return workload;
}

Size Workload::reference_size() const {
    return size_of(conversions[0].format);
}

size_t Workload::pixels() const {
    return static_cast<size_t>(plan.size.width) * plan.size.height * background_count() *
           distorted_count();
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
            draw_in_area(workload, *worst, submission.heat_map, submission.heat_map_stride);
        }
    }
    return result;
}

} // namespace s2vk
