#include "alignment/common_thumbnail.hpp"

#include "color/area.hpp"
#include "color/format.hpp"
#include "color/thumbnail.hpp"

namespace s2vk {

void make_thumbnail_of_area(const HostPicture& picture, Size reference, const S2vkArea& area,
                            S2vkThumbnail& thumbnail) {
    const S2vkFormat& whole = picture.format;
    const S2vkArea place = placement_of(whole, reference);
    const auto own_pixel = [](int64_t offset, int pixels, int placed) {
        return static_cast<int>((offset * pixels + placed / 2) / placed);
    };
    const int left =
        std::min(own_pixel(area.left - place.left, whole.width, place.width), whole.width - 1);
    const int top =
        std::min(own_pixel(area.top - place.top, whole.height, place.height), whole.height - 1);
    S2vkFormat part = whole;
    part.width = std::clamp(own_pixel(area.width, whole.width, place.width), 1, whole.width - left);
    part.height =
        std::clamp(own_pixel(area.height, whole.height, place.height), 1, whole.height - top);

    S2vkPicture planes = picture.planes;
    // Backwards, since luma may share its plane with chroma of another step.
    for (int index = 2; index >= 0; --index) {
        if (const S2vkComponent& samples = whole.components[index];
            has_component(whole, index) && has_thumbnail_plane(whole, samples.plane)) {
            planes.planes[samples.plane] =
                static_cast<const std::byte*>(picture.planes.planes[samples.plane]) +
                top * planes.strides[samples.plane] + left * samples.step;
        }
    }
    make_thumbnail(part, planes, thumbnail);
}

} // namespace s2vk
