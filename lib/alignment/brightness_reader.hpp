#pragma once

#include <span>

#include "color/component_reader.hpp"

namespace s2vk {

/// A picture in host memory, whose tags need not be settled.
struct HostPicture {
    S2vkFormat format;
    S2vkPicture planes;
};

/// Gives a picture's luma over black, from 0 to 1, a row at a time.
class BrightnessReader {
public:
    /// Reads `part` of a reference of that size, where the format's placement puts the picture.
    BrightnessReader(const HostPicture& picture, Size reference, const S2vkArea& part);
    BrightnessReader(const BrightnessReader&) = delete;
    BrightnessReader& operator=(const BrightnessReader&) = delete;

    void read(int y, std::span<float> row);

private:
    Conversion conversion_;
    std::array<float, 3> shares_{};
    std::array<ComponentReader, 4> components_;
};

} // namespace s2vk
