#include "alignment/brightness_reader.hpp"

#include <algorithm>

#include "color/format.hpp"
#include "color/tags.hpp"

namespace s2vk {
namespace {

/// Luma depends on none of these.
S2vkFormat with_any_tags(S2vkFormat format) {
    check_layout(format, "a picture");
    format.matrix = matrix_bt709;
    format.transfer = transfer_bt709;
    format.primaries = primaries_bt709;
    format.profile = nullptr;
    format.interlaced = 0;
    return format;
}

} // namespace

BrightnessReader::BrightnessReader(const HostPicture& picture, Size reference, const S2vkArea& part)
    : conversion_(
          make_conversion(with_any_tags(picture.format), reference, S2VK_CHROMA_BILINEAR, part)),
      shares_(conversion_.flags.model == model_rgb ? std::array{0.25F, 0.65F, 0.1F}
                                                   : std::array{1.0F, 0.0F, 0.0F}) {
    for (int index = 0; index < 4; ++index) {
        if (conversion_.components[index].used) {
            components_[index].start(conversion_, picture.planes, index);
        }
    }
}

void BrightnessReader::read(int y, std::span<float> row) {
    std::ranges::fill(row, 0);
    for (int index = 0; index < 3 && shares_[index] > 0; ++index) {
        const float weight = shares_[index] * conversion_.factors.scale[index];
        const float* samples = components_[index].row(y);
        for (size_t x = 0; x < row.size(); ++x) {
            row[x] += weight * samples[x];
        }
    }
    if (conversion_.flags.alpha == alpha_straight) {
        const float* opacity = components_[3].row(y);
        for (size_t x = 0; x < row.size(); ++x) {
            row[x] *= conversion_.factors.scale[3] * opacity[x];
        }
    }
}

} // namespace s2vk
