#include "color/resample_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace s2vk {
namespace {

double catmull_rom(double distance) {
    if (distance < 1) {
        return (1.5 * distance - 2.5) * distance * distance + 1;
    }
    return distance < 2 ? ((2.5 - 0.5 * distance) * distance - 4) * distance + 2 : 0;
}

double triangle(double distance) {
    return std::max(1 - distance, 0.0);
}

/// Each pixel takes the sample that covers it, whatever the siting.
ResampleTable nearest_table(const Axis& source, int output_pixels) {
    ResampleTable table{1, {}, std::vector<float>(output_pixels, 1)};
    for (int position = 0; position < output_pixels; ++position) {
        const int pixel = (2 * position + 1) * source.pixels / (2 * output_pixels);
        table.first.push_back(pixel >> source.log2_subsampling);
    }
    return table;
}

} // namespace

ResampleTable make_resample_table(const Axis& source, int output_pixels, S2vkChroma kernel) {
    if (source.log2_subsampling == 0 && source.pixels == output_pixels) {
        return {};
    }
    if (kernel == S2VK_CHROMA_NEAREST) {
        return nearest_table(source, output_pixels);
    }
    const bool bicubic = kernel == S2VK_CHROMA_BICUBIC;
    const double pitch = 1 << source.log2_subsampling;
    const double ratio = static_cast<double>(source.pixels) / output_pixels;
    const double widening = std::max(ratio / pitch, 1.0);
    const double radius = (bicubic ? 2 : 1) * widening;

    ResampleTable table;
    table.taps = static_cast<int>(std::ceil(2 * radius));
    std::vector<double> weights(table.taps);
    for (int position = 0; position < output_pixels; ++position) {
        const double pixel = (position + 0.5) * ratio - 0.5;
        const double center = (pixel - source.siting * (pitch - 1)) / pitch;
        const int first = static_cast<int>(std::floor(center - radius)) + 1;
        for (int tap = 0; tap < table.taps; ++tap) {
            const double distance = std::abs(first + tap - center) / widening;
            weights[tap] = bicubic ? catmull_rom(distance) : triangle(distance);
        }
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        table.first.push_back(first);
        for (const double weight : weights) {
            table.weights.push_back(static_cast<float>(weight / total));
        }
    }
    return table;
}

} // namespace s2vk
