#include "vulkan/footprint.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace s2vk::vulkan {

Footprint::Footprint(const Workload& workload, const Variant& variant)
    : image(workload, variant.storage), schedule(workload, image) {
    for (const Conversion& conversion : workload.conversions) {
        picture_offsets.push_back(input_bytes);
        input_bytes += pictures.emplace_back(conversion.format).bytes;
    }
    (variant.converts ? image_bytes : input_bytes) = image_offset(workload.background_count(), 0);

    if (std::max(image.bytes, std::ranges::max(pictures, {}, &PictureLayout::bytes).bytes) >
        max_batch_bytes) {
        throw Error(S2VK_ERROR_UNSUPPORTED,
                    "the Vulkan back end takes no picture that needs over 4 GB");
    }

    const size_t pairs = workload.backgrounds.size() * workload.distorted_count();
    checkpoint_bytes = pairs * schedule.checkpoint_bytes;
    error_map_bytes = workload.backgrounds.size() * schedule.error_map_bytes;
    sum_bytes = pairs * schedule.strip_count * sum_count * sizeof(float);
}

} // namespace s2vk::vulkan
