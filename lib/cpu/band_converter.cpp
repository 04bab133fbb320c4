#include "cpu/band_converter.hpp"

#include <algorithm>

namespace s2vk {

void BandConverter::convert(const Conversion& conversion, const Plan& plan,
                            const S2vkPicture& picture, float background, int band,
                            std::span<const BandRows> planes) {
    const auto row_of = [&](int plane, int y) {
        const int first = band * (band_rows >> plan.planes[plane].scale);
        return planes[plane].first + (y - first) * planes[plane].stride;
    };
    // A row goes straight to its place unless the kernels would run over its end.
    std::vector<std::pair<int, int>> staged;
    const XybReader::Destination destination = [&](int plane, int y) {
        if (plan.planes[plane].size.width % row_granule == 0) {
            return row_of(plane, y);
        }
        staged.emplace_back(plane, y);
        return padded_.row(plane);
    };

    padded_.reshape(plan.size.width, static_cast<int>(planes.size()));
    reader_.start(conversion, plan, picture, background);
    for (int row = band * band_rows; row < std::min((band + 1) * band_rows, plan.size.height);
         ++row) {
        reader_.read(row, row + 1, destination);
        for (const auto& [plane, y] : staged) {
            std::copy_n(padded_.row(plane), plan.planes[plane].size.width, row_of(plane, y));
        }
        staged.clear();
    }
}

} // namespace s2vk
