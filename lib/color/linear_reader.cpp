#include "color/linear_reader.hpp"

#include "color/profile.hpp"

namespace s2vk {

void LinearReader::start(const Conversion& conversion, const S2vkPicture& picture,
                         float background) {
    conversion_ = &conversion;
    background_ = background;
    for (int index = 0; index < 4; ++index) {
        if (conversion.components[index].used) {
            components_[index].start(conversion, picture, index);
        }
    }
}

void LinearReader::read(int y, const ChannelRows& linear) {
    std::array<const float*, 4> samples{};
    for (int index = 0; index < 4; ++index) {
        samples[index] =
            conversion_->components[index].used ? components_[index].row(y) : samples[0];
    }
    linearize_row(*conversion_, samples, background_, linear);
    if (const S2vkProfile* profile = conversion_->format.profile) {
        profile->linearize(linear, conversion_->output.width);
    }
}

} // namespace s2vk
