#pragma once

#include "vulkan/schedule.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk::vulkan {

/// Shaders index memory with 32 bits, so neither a batch nor a picture may take more.
inline constexpr size_t max_batch_bytes = size_t{1} << 32;

/// The memory that one submission takes on its way through the passes.
struct Footprint {
    Footprint(const Workload& workload, const Variant& variant);

    /// Where the XYB of an input on a background starts among a submission's images.
    [[nodiscard]] size_t image_offset(int background, int input) const {
        return (background * pictures.size() + input) * image.bytes;
    }

    ImageLayout image;
    Schedule schedule;
    std::vector<PictureLayout> pictures; ///< By input.
    std::vector<size_t> picture_offsets; ///< In a submission's input, where the device converts.

    size_t input_bytes = 0; ///< What reaches the device: the pictures, or their XYB.
    size_t image_bytes = 0; ///< The XYB, where the device makes it.
    size_t checkpoint_bytes = 0;
    size_t error_map_bytes = 0;
    size_t sum_bytes = 0;
};

} // namespace s2vk::vulkan
