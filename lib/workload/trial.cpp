#include "workload/trial.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "color/format.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk {
namespace {

/// Has all six scales, inner and outer tiles, and an odd edge at most scales.
constexpr Size trial_size{133, 117};

void truncate(ResampleTable& table, int outputs) {
    if (!table.identity()) {
        table.first.resize(outputs);
        table.weights.resize(static_cast<size_t>(outputs) * table.taps);
        // A window far into the picture would lie outside the small one.
        const int skipped = std::max(table.first[0], 0);
        for (int32_t& first : table.first) {
            first -= skipped;
        }
    }
}

Conversion crop(Conversion conversion, Size output) {
    S2vkFormat& format = conversion.format;
    format.width = divide_up(format.width * output.width, conversion.output.width);
    format.height = divide_up(format.height * output.height, conversion.output.height);
    conversion.output = output;
    for (const Grid grid : {grid_full, grid_chroma}) {
        conversion.grids[grid].source = component_size(format, grid == grid_chroma ? 1 : 0);
        truncate(conversion.grids[grid].horizontal, output.width);
        truncate(conversion.grids[grid].vertical, output.height);
    }
    return conversion;
}

void put_sample(const S2vkComponent& component, float value, std::byte* word_start) {
    uint32_t word = std::bit_cast<uint32_t>(value);
    const int bytes = word_bytes(component);
    if (component.depth < 32) {
        const uint32_t largest = (1U << component.depth) - 1;
        word = 0;
        std::memcpy(&word, word_start, bytes);
        word &= ~(largest << component.shift);
        word |= static_cast<uint32_t>(value * static_cast<float>(largest)) << component.shift;
    }
    std::memcpy(word_start, &word, bytes);
}

} // namespace

void paint(const S2vkFormat& format, const S2vkBuffer& picture, unsigned seed) {
    std::minstd_rand noise(seed + 1);
    for (int c = 0; c < 4; ++c) {
        if (!has_component(format, c)) {
            continue;
        }
        const S2vkComponent& component = format.components[c];
        const Size size = component_size(format, c);
        for (int y = 0; y < size.height; ++y) {
            std::byte* row = static_cast<std::byte*>(picture.planes[component.plane]) +
                             y * picture.strides[component.plane] + component.offset;
            for (int x = 0; x < size.width; ++x) {
                const float phase = static_cast<float>(x * (c + 1)) / size.width +
                                    static_cast<float>(y * (3 - c)) / size.height / 2;
                const float slope = std::abs(phase - 2 * std::floor(phase / 2) - 1);
                const float grain = static_cast<float>(noise() % 1024) / 1024;
                put_sample(component, 0.99F * slope + 0.01F * grain, row + x * component.step);
            }
        }
    }
    if (format.model == S2VK_MODEL_PALETTE) {
        for (uint32_t index = 0; index < 256; ++index) {
            static_cast<uint32_t*>(picture.planes[1])[index] = 0x0000FF00 + index * 0x0100FF01;
        }
    }
}

Workload corner_of(const Workload& whole, Size most) {
    const Size size{std::min(whole.plan.size.width, most.width),
                    std::min(whole.plan.size.height, most.height)};
    Workload corner = whole;
    corner.plan = make_plan(size, whole.plan.mode);
    for (Conversion& conversion : corner.conversions) {
        conversion = crop(std::move(conversion), size);
    }
    return corner;
}

Trial::Trial(const Workload& whole) : workload(corner_of(whole, trial_size)) {
    for (int input = 0; input < whole.input_count(); ++input) {
        const S2vkFormat& format = workload.conversions[input].format;
        const PictureLayout layout(format);
        const S2vkBuffer picture = layout.view(pictures_.emplace_back(layout.bytes).data());
        paint(format, picture, input);
        (input == 0 ? submission.reference : submission.distorted[input - 1]) = picture.picture;
    }
}

} // namespace s2vk
