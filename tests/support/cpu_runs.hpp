// The library's CPU code on whole pictures.
#pragma once

#include <string>
#include <vector>

#include "color/conversion.hpp"
#include "metric/heat_map.hpp"
#include "support/scalar_model.hpp"

namespace s2vk::test {

/// Settles the format by itself. A size of zero is the format's own.
Conversion conversion_of(const S2vkFormat& format, Size output = {},
                         S2vkChroma kernel = S2VK_CHROMA_BICUBIC);

Image linear_image(const Conversion& conversion, const TestPicture& picture, float background = 0);

/// One for each of the plan's planes.
std::vector<Plane<float>> xyb_planes(const Conversion& conversion, const Plan& plan,
                                     const TestPicture& picture, float background = 0);

/// A pair's sums and maps, with the distorted picture brought to the reference's size.
struct Comparison {
    Comparison(const TestPicture& reference, const TestPicture& distorted,
               S2vkMode mode = S2VK_MODE_REFERENCE, float background = 0);
    Comparison(const Comparison&) = delete;

    Plan plan;
    std::vector<Plane<float>> structure;
    std::vector<Plane<float>> edge_ratio;
    std::vector<ErrorMaps> maps;
    std::vector<PlaneSums> sums;
    double score;
};

/// Empty where the planes have the same values; else it tells the first place that differs.
std::string first_difference(const Plane<float>& actual, const Plane<float>& expected);

} // namespace s2vk::test
