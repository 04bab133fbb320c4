#pragma once

#include <vector>

#include "alignment/brightness_reader.hpp"

namespace s2vk {

/// A picture's brightness at every halving of its size. Each level is a little blurred, so that
/// neither grain nor the blur of interpolating decides which of two placements fits better.
class Pyramid {
public:
    struct Level {
        Size size;
        std::vector<float> values;

        [[nodiscard]] const float* row(int y) const { return &values[size_t{1} * y * size.width]; }
        float* row(int y) { return &values[size_t{1} * y * size.width]; }
    };

    explicit Pyramid(const HostPicture& picture);

    [[nodiscard]] Size size() const { return levels_[0].size; }
    [[nodiscard]] int top_level() const { return static_cast<int>(levels_.size()) - 1; }
    [[nodiscard]] const Level& operator[](int level) const { return levels_[level]; }

private:
    std::vector<Level> levels_;
};

} // namespace s2vk
