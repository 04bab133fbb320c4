#include "color/component_reader.hpp"

#include <algorithm>

namespace s2vk {
namespace {

/// Shrinking by more than this allows reads each source row several times, in bounded memory.
constexpr int most_cached_rows = 32;

} // namespace

void ComponentReader::start(const Conversion& conversion, const S2vkPicture& picture,
                            int component) {
    const ComponentSource& samples = conversion.components[component];
    source_ = locate_samples(conversion.format, picture, component, samples.offset,
                             conversion.float_limit);
    grid_ = &conversion.grids[samples.grid];
    columns_.assign(grid_->horizontal, conversion.output.width, source_.width);

    cached_.assign(std::clamp(grid_->vertical.taps, 1, most_cached_rows), -1);
    lead_ = round_up(columns_.left, FloatRows::margin);
    rows_.reshape(lead_ + source_.width + columns_.right + row_granule,
                  static_cast<int>(cached_.size()) + 1);
    output_.reshape(conversion.output.width, 1);
}

float* ComponentReader::cached_row(int y) {
    const int slot = y % static_cast<int>(cached_.size());
    float* samples = rows_.row(slot) + lead_;
    if (cached_[slot] != y) {
        cached_[slot] = y;
        read_samples(source_, y, samples);
    }
    return samples;
}

float* ComponentReader::resampled_vertically(int y) {
    const ResampleTable& table = grid_->vertical;
    if (table.identity()) {
        return cached_row(y);
    }
    float* sum = rows_.row(static_cast<int>(cached_.size())) + lead_;
    for (int start = 0; start < table.taps; start += RowTaps::most) {
        RowTaps taps;
        for (int tap = start; tap < std::min(start + RowTaps::most, table.taps); ++tap) {
            const int source_row = std::clamp(table.first[y] + tap, 0, grid_->source.height - 1);
            taps.rows[taps.count] = cached_row(source_row);
            taps.weights[taps.count++] = table.weights[static_cast<size_t>(y) * table.taps + tap];
        }
        mix_rows(taps, start > 0, source_.width, sum);
    }
    return sum;
}

const float* ComponentReader::row(int y) {
    float* samples = resampled_vertically(y);
    if (grid_->horizontal.identity()) {
        return samples;
    }
    std::fill_n(samples - columns_.left, columns_.left, samples[0]);
    std::fill_n(samples + source_.width, columns_.right, samples[source_.width - 1]);
    mix_columns(columns_, samples, output_.row(0));
    return output_.row(0);
}

} // namespace s2vk
