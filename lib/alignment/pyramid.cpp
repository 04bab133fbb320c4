#include "alignment/pyramid.hpp"

#include "color/area.hpp"

namespace s2vk {
namespace {

using Level = Pyramid::Level;

Level blank_level(Size size) {
    return {size, std::vector<float>(static_cast<size_t>(size.area()))};
}

Level halved(const Level& fine) {
    Level coarse = blank_level({fine.size.width / 2, fine.size.height / 2});
    for (int y = 0; y < coarse.size.height; ++y) {
        const float* top = fine.row(2 * y);
        const float* bottom = fine.row(2 * y + 1);
        float* row = coarse.row(y);
        for (int x = 0; x < coarse.size.width; ++x) {
            row[x] = (top[2 * x] + top[2 * x + 1] + bottom[2 * x] + bottom[2 * x + 1]) / 4;
        }
    }
    return coarse;
}

/// By 1, 2, 1 in each direction.
void blur(Level& level) {
    const int width = level.size.width;
    std::vector<float> above(level.row(0), level.row(0) + width);
    std::vector<float> sums(width + 2);
    for (int y = 0; y < level.size.height; ++y) {
        float* row = level.row(y);
        const float* below = level.row(std::min(y + 1, level.size.height - 1));
        for (int x = 0; x < width; ++x) {
            sums[x + 1] = above[x] + 2 * row[x] + below[x];
        }
        std::copy_n(row, width, above.begin());
        sums.front() = sums[1];
        sums.back() = sums[width];
        for (int x = 0; x < width; ++x) {
            row[x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2]) / 16;
        }
    }
}

} // namespace

Pyramid::Pyramid(const HostPicture& picture) {
    const Size size = size_of(picture.format);
    HostPicture unplaced = picture;
    unplaced.format.placement = {};
    BrightnessReader reader(unplaced, size, whole_area(size));
    levels_.push_back(blank_level(size));
    for (int y = 0; y < size.height; ++y) {
        reader.read(y, {levels_[0].row(y), static_cast<size_t>(size.width)});
    }
    while (std::min(levels_.back().size.width, levels_.back().size.height) >= 16) {
        levels_.push_back(halved(levels_.back()));
    }
    std::ranges::for_each(levels_, blur);
}

} // namespace s2vk
