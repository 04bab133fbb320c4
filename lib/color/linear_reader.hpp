#pragma once

#include "color/component_reader.hpp"
#include "color/pixel_kernels.hpp"

namespace s2vk {

/// Gives a picture's linear RGB at the output's size, a row at a time.
class LinearReader {
public:
    /// `conversion` and the picture's planes must outlast the reading.
    void start(const Conversion& conversion, const S2vkPicture& picture, float background);

    /// `linear` is padded as FloatRows pads it.
    void read(int y, const ChannelRows& linear);

private:
    const Conversion* conversion_ = nullptr;
    float background_ = 0;
    std::array<ComponentReader, 4> components_;
};

} // namespace s2vk
