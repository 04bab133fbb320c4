#include "alignment/field_check.hpp"

#include <cmath>

#include "color/area.hpp"

namespace s2vk {
namespace {

constexpr int band_rows = 7;
constexpr int most_bands = 32;
constexpr int site_width = 4;
constexpr int fewest_sites = 3;
/// A frame's evidence is its sites, up to this many. One that keeps its combing takes a quarter of
/// that away, since three of film's four frames may, in a pattern of lines.
constexpr int most_evidence_of_a_frame = 16;
constexpr int enough_evidence = 3 * most_evidence_of_a_frame;

using Column = std::array<float, band_rows>;

/// Half the sum of the two fields for a sign of 1, and half their difference for -1.
float fields_of(const Column& column, float sign) {
    constexpr Column binomial = {1, 6, 15, 20, 15, 6, 1};
    float sum = 0;
    for (int y = 0; y < band_rows; ++y) {
        sum += binomial[y] * column[y] * (y % 2 == 0 ? 1 : sign);
    }
    return sum / 64;
}

bool is_combed(const Column& column) {
    constexpr float least_step = 0.02F;
    const float sign = column[0] > column[1] ? 1 : -1;
    for (int y = 0; y + 1 < band_rows; ++y) {
        if ((column[y] - column[y + 1]) * (y % 2 == 0 ? sign : -sign) < least_step) {
            return false;
        }
    }
    return true;
}

std::vector<Column> read_band(BrightnessReader& reader, int top, int width) {
    std::vector<Column> columns(width / site_width);
    std::vector<float> row(width);
    for (int y = 0; y < band_rows; ++y) {
        reader.read(top + y, row);
        for (size_t x = 0; x < columns.size() * site_width; ++x) {
            columns[x / site_width][y] += row[x] / site_width;
        }
    }
    return columns;
}

/// Sums over the places where the reference is combed.
struct Combing {
    int sites = 0;
    double energy = 0;
    double kept = 0;  ///< Equals the energy where the distorted picture is as combed.
    double lean = 0;  ///< Equals it, but for the sign, where that shows one field alone.
    double error = 0; ///< Its squared difference from the mean of the fields.
};

Combing measure_combing(const HostPicture& reference, const HostPicture& distorted) {
    const Size size = size_of(reference.format);
    const S2vkArea area = intersection(whole_area(size), placement_of(distorted.format, size));
    BrightnessReader ours(reference, size, area);
    BrightnessReader theirs(distorted, size, area);
    // Even, so that every band starts in the same field.
    const int pitch = 2 * std::max(area.height / (2 * most_bands), 4);
    Combing combing;
    for (int top = 0; top + band_rows <= area.height; top += pitch) {
        const std::vector<Column> source = read_band(ours, top, area.width);
        const std::vector<Column> encode = read_band(theirs, top, area.width);
        for (size_t x = 0; x < source.size(); ++x) {
            if (is_combed(source[x])) {
                const double comb = fields_of(source[x], -1);
                ++combing.sites;
                combing.energy += comb * comb;
                combing.kept += comb * fields_of(encode[x], -1);
                const double difference = fields_of(encode[x], 1) - fields_of(source[x], 1);
                combing.lean += comb * difference;
                combing.error += difference * difference;
            }
        }
    }
    return combing;
}

} // namespace

bool is_film_rate(double rate_ratio) {
    return std::abs(rate_ratio - 0.8) < 0.008;
}

bool FieldCheck::wants(const S2vkFormat& reference, double rate_ratio) {
    const bool is_field_rate = std::abs(rate_ratio - 2) < 0.02;
    if (!reference.interlaced && !is_film_rate(rate_ratio) && !is_field_rate) {
        return false;
    }
    ++offered_;
    // The step shares no factor with a cadence.
    return offered_ <= 60 || offered_ % 31 == 0 || evidence_ > 0;
}

bool FieldCheck::finds_deinterlacing(const HostPicture& reference, const HostPicture& distorted) {
    const Combing combing = measure_combing(reference, distorted);
    if (combing.sites < fewest_sites) {
        return false;
    }
    // A starved or frozen encode also leans to the earlier field, but does not match it.
    const double misfit_to_one_field = combing.error + combing.energy - 2 * std::abs(combing.lean);
    const int weight = std::min(combing.sites, most_evidence_of_a_frame);
    if (combing.kept > 0.5 * combing.energy) {
        evidence_ -= divide_up(weight, 4);
    } else {
        evidence_ += misfit_to_one_field < 0.4 * combing.energy ? weight : -weight;
    }
    evidence_ = std::max(evidence_, 0);
    return evidence_ >= enough_evidence;
}

} // namespace s2vk
