#include "support/cpu_runs.hpp"

#include <format>

#include "cpu/band_converter.hpp"
#include "cpu/pair_scorer.hpp"

namespace s2vk::test {

Conversion conversion_of(const S2vkFormat& format, Size output, S2vkChroma kernel) {
    return make_conversion(settled(format),
                           output == Size{} ? Size{format.width, format.height} : output, kernel);
}

Image linear_image(const Conversion& conversion, const TestPicture& picture, float background) {
    const Size size = conversion.output;
    Image image;
    image.fill(Plane<float>(size));
    FloatRows rows;
    rows.reshape(size.width, channel_count);
    LinearReader reader;
    reader.start(conversion, picture.picture(), background);
    for (int y = 0; y < size.height; ++y) {
        reader.read(y, {rows.row(0), rows.row(1), rows.row(2)});
        for (int channel = 0; channel < channel_count; ++channel) {
            std::copy_n(rows.row(channel), size.width, &image[channel].at(0, y));
        }
    }
    return image;
}

std::vector<Plane<float>> xyb_planes(const Conversion& conversion, const Plan& plan,
                                     const TestPicture& picture, float background) {
    std::vector<Plane<float>> planes;
    planes.reserve(plan.planes.size());
    for (const PlanePlan& plane : plan.planes) {
        planes.emplace_back(plane.size);
    }
    BandConverter converter;
    std::vector<BandRows> rows(planes.size());
    // Bottom up, so that no band can lean on the one before.
    for (int band = band_count(plan) - 1; band >= 0; --band) {
        for (size_t index = 0; index < planes.size(); ++index) {
            const int first = band * (band_rows >> plan.planes[index].scale);
            rows[index] = {&planes[index].at(0, first), planes[index].size.width};
        }
        converter.convert(conversion, plan, picture.picture(), background, band, rows);
    }
    return planes;
}

Comparison::Comparison(const TestPicture& reference, const TestPicture& distorted, S2vkMode mode,
                       float background)
    : plan(make_plan({reference.format().width, reference.format().height}, mode)) {
    for (const PlanePlan& plane : plan.planes) {
        maps.push_back({structure.emplace_back(plane.size).values.data(),
                        edge_ratio.emplace_back(plane.size).values.data(), plane.size.width});
    }
    const std::array conversions = {conversion_of(reference.format()),
                                    conversion_of(distorted.format(), plan.size)};
    const std::array pictures = {reference.picture(), distorted.picture()};
    const Source source = {&conversions[1], &pictures[1]};
    // Shared, so that what one size leaves in its scratch memory meets the next.
    static PairScorer scorer;
    sums = scorer.compare(plan, {&conversions[0], &pictures[0]}, {&source, 1}, background, maps)[0];
    score = s2vk::score(plan, sums).score;
}

std::string first_difference(const Plane<float>& actual, const Plane<float>& expected) {
    if (actual.size != expected.size) {
        return "the sizes differ";
    }
    const auto [one, other] = std::ranges::mismatch(actual.values, expected.values);
    if (one == actual.values.end()) {
        return {};
    }
    const auto index = one - actual.values.begin();
    return std::format("({}, {}) is {}, not {}", index % actual.size.width,
                       index / actual.size.width, *one, *other);
}

} // namespace s2vk::test
