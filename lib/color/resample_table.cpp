#include "color/resample_table.hpp"

#include <algorithm>
#include <climits>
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

/// One output's weights, for consecutive samples.
struct Taps {
    int first = 0;
    std::vector<double> weights;
};

/// Finds each output's taps among the samples of its own field, or of the whole frame.
class Resampler {
public:
    Resampler(const Axis& source, const OutputSpan& output, S2vkChroma kernel)
        : source_(source), output_(output), fields_(source.interlaced ? 2 : 1),
          kernel_(source.log2_subsampling == 0 && source.pixels == output.whole
                      ? S2VK_CHROMA_NEAREST
                      : kernel),
          lowest_((output.skipped * int64_t{source.pixels} / output.whole) >>
                  source.log2_subsampling),
          highest_(
              (((output.skipped + output.pixels) * int64_t{source.pixels} - 1) / output.whole) >>
              source.log2_subsampling) {}

    [[nodiscard]] Taps taps_of(int position) const {
        const int place = position + output_.skipped;
        const int field = place % fields_;
        const Taps taps =
            kernel_ == S2VK_CHROMA_NEAREST ? nearest(place) : interpolated(place, field);
        return output_.cut || source_.interlaced ? confined(taps, field) : taps;
    }

private:
    /// The sample that covers the pixel, whatever the siting.
    [[nodiscard]] Taps nearest(int place) const {
        const int64_t pixel = (2 * place + 1) * int64_t{source_.pixels} / (2 * output_.whole);
        return {static_cast<int>(pixel / fields_ >> source_.log2_subsampling), {1}};
    }

    [[nodiscard]] Taps interpolated(int place, int field) const {
        const bool bicubic = kernel_ == S2VK_CHROMA_BICUBIC;
        const double pitch = 1 << source_.log2_subsampling;
        const double ratio = static_cast<double>(source_.pixels) / output_.whole;
        const double widening = std::max(ratio / pitch, 1.0);
        const double radius = (bicubic ? 2 : 1) * widening;
        const double pixel = (place + 0.5) * ratio - 0.5;
        const double center = ((pixel - source_.siting * (pitch - 1)) / pitch - field) / fields_;

        Taps taps{static_cast<int>(std::floor(center - radius)) + 1,
                  std::vector<double>(static_cast<size_t>(std::ceil(2 * radius)))};
        for (int tap = 0; tap < std::ssize(taps.weights); ++tap) {
            const double distance = std::abs(taps.first + tap - center) / widening;
            taps.weights[tap] = bicubic ? catmull_rom(distance) : triangle(distance);
        }
        const double total = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0);
        for (double& weight : taps.weights) {
            weight /= total;
        }
        return taps;
    }

    /// Turns a field's taps into the frame's, and moves those outside the window to its edge.
    [[nodiscard]] Taps confined(const Taps& taps, int field) const {
        const int low = (lowest_ - field + fields_ - 1) / fields_;
        const int high = std::max((highest_ - field) / fields_, low);
        const auto sample = [&](int tap) {
            return std::clamp(taps.first + tap, low, high) * fields_ + field;
        };
        const int count = static_cast<int>(taps.weights.size());
        Taps result{sample(0), std::vector<double>(sample(count - 1) - sample(0) + 1)};
        for (int tap = 0; tap < count; ++tap) {
            result.weights[sample(tap) - result.first] += taps.weights[tap];
        }
        return result;
    }

    Axis source_;
    OutputSpan output_;
    int fields_;
    S2vkChroma kernel_;
    int lowest_; ///< The window's first and last sample.
    int highest_;
};

} // namespace

ResampleTable make_resample_table(const Axis& source, const OutputSpan& output, S2vkChroma kernel) {
    if (source.log2_subsampling == 0 && source.pixels == output.whole && output.skipped == 0) {
        return {};
    }
    const Resampler resampler(source, output, kernel);
    std::vector<Taps> all(output.pixels);
    ResampleTable table;
    table.first.resize(output.pixels);
    // From the end, since `first` may not decrease where the fields take turns.
    for (int position = output.pixels - 1, first = INT_MAX; position >= 0; --position) {
        const Taps& taps = all[position] = resampler.taps_of(position);
        table.first[position] = first = std::min(first, taps.first);
        table.taps = std::max<int>(table.taps, taps.first - first + std::ssize(taps.weights));
    }
    table.weights.resize(all.size() * table.taps);
    for (size_t position = 0; position < all.size(); ++position) {
        const Taps& taps = all[position];
        std::ranges::copy(taps.weights, table.weights.begin() + position * table.taps + taps.first -
                                            table.first[position]);
    }
    return table;
}

} // namespace s2vk
