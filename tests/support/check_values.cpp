#include "support/check_values.hpp"

#include <algorithm>

namespace s2vk::test {

std::vector<uint8_t> check_picture_bytes(int width, int height, int step) {
    std::vector<uint8_t> bytes;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                const int phase =
                    ((x * (3 + channel) + y * (5 - channel)) / 8 + 40 * channel) % 400;
                const int code = 28 + std::min(phase, 400 - phase);
                bytes.push_back(static_cast<uint8_t>(code - code % step));
            }
        }
    }
    return bytes;
}

} // namespace s2vk::test
