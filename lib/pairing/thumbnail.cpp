#include "pairing/thumbnail.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace s2vk::pairing {
namespace {

constexpr int64_t sample_count = int64_t{S2VK_THUMBNAIL_WIDTH} * S2VK_THUMBNAIL_HEIGHT;

/// Samples count from mid grey in 32nds of an 8-bit code. A row's products then fit 32 bits.
constexpr int steps_per_code = 32;
constexpr int white = 219 * steps_per_code;
constexpr int largest_sample = 4095;

} // namespace

float Outline::error(const Outline& other) const {
    // About a fifth of an 8-bit code in a usual picture.
    constexpr float least_error = 2e-5F;
    std::array<float, columns> sums{};
    for (size_t row = 0; row < cells.size(); row += columns) {
        for (size_t x = 0; x < columns; ++x) {
            const float difference = cells[row + x] - other.cells[row + x];
            sums[x] += difference * difference;
        }
    }
    float total = 0;
    for (const float sum : sums) {
        total += sum;
    }
    return total / static_cast<float>(cells.size()) + least_error;
}

Thumbnail::Thumbnail(const S2vkThumbnail& source) {
    decltype(outline_.cells) blocks{};
    for (int y = 0; y < S2VK_THUMBNAIL_HEIGHT; ++y) {
        for (int x = 0; x < S2VK_THUMBNAIL_WIDTH; ++x) {
            const int sample = static_cast<int>(source.luma[y][x] * white) - white / 2;
            luma_[y][x] = static_cast<int16_t>(std::clamp(sample, -largest_sample, largest_sample));
        }
        for (int column = 0; column < Outline::columns; ++column) {
            int sum = 0;
            for (int x = 0; x < Outline::block; ++x) {
                sum += luma_[y][column * Outline::block + x];
            }
            blocks[y / Outline::block * Outline::columns + column] += static_cast<float>(sum);
            sum_ += sum;
        }
    }
    spread_ = covariance(*this);
    if (spread_ > 0) {
        const double deviation = std::sqrt(static_cast<double>(spread_));
        std::ranges::transform(blocks, outline_.cells.begin(), [&](double block) {
            return static_cast<float>((block * std::ssize(blocks) - sum_) / deviation);
        });
    }
}

int64_t Thumbnail::covariance(const Thumbnail& other) const {
    int64_t products = 0;
    for (int y = 0; y < S2VK_THUMBNAIL_HEIGHT; ++y) {
        int32_t row = 0;
        for (int x = 0; x < S2VK_THUMBNAIL_WIDTH; ++x) {
            row += luma_[y][x] * other.luma_[y][x];
        }
        products += row;
    }
    return products * sample_count - sum_ * other.sum_;
}

double Thumbnail::correlation(const Thumbnail& other) const {
    if (spread_ == 0 || other.spread_ == 0) {
        return 0;
    }
    return static_cast<double>(covariance(other)) /
           std::sqrt(static_cast<double>(spread_) * static_cast<double>(other.spread_));
}

double Thumbnail::variance() const {
    constexpr double unit = sample_count * steps_per_code;
    return static_cast<double>(spread_) / (unit * unit);
}

bool Thumbnail::is_identical(const Thumbnail& other) const {
    return sum_ == other.sum_ && std::memcmp(luma_, other.luma_, sizeof luma_) == 0;
}

} // namespace s2vk::pairing
