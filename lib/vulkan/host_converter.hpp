#pragma once

#include "cpu/band_converter.hpp"
#include "vulkan/image_layout.hpp"

namespace s2vk::vulkan {

/// Makes on the CPU the bytes that convert.comp makes. Serves one thread at a time.
class HostConverter {
public:
    HostConverter(const Plan& plan, const ImageLayout& layout);

    /// Writes one band of `image`, whose padding must already be zero.
    void convert(const Conversion& conversion, const S2vkPicture& picture, float background,
                 int band, std::byte* image);

private:
    const Plan& plan_;
    const ImageLayout& layout_;
    BandConverter converter_;
    std::vector<std::vector<float>> memory_;
    std::vector<BandRows> rows_;
};

} // namespace s2vk::vulkan
