#include "workload/picture_layout.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/pictures.hpp"

namespace s2vk::test {
namespace {

TEST(PictureLayout, CopiesShortAndLongRowsInAnyPartsAndNothingElse) {
    std::mt19937 random(11);
    const auto between = [&](int low, int high) {
        return std::uniform_int_distribution(low, high)(random);
    };
    for (int round = 0; round < 60; ++round) {
        const char* name = std::array{"yuv420p", "p010", "rgb24"}[round % 3];
        const S2vkFormat format = named_format(name, between(8, 5000), between(8, 30));
        const TestPicture source =
            extreme_picture(format, round, Strides{between(0, 9), between(0, 1) == 1});
        const S2vkPicture picture = source.picture();
        const PictureLayout layout(format);

        std::vector<std::byte> expected(layout.bytes, std::byte{0x5a});
        std::vector<std::byte> copied = expected;
        for (size_t p = 0; p < layout.planes.size(); ++p) {
            const PictureLayout::Plane& plane = layout.planes[p];
            for (int y = 0; y < plane.rows; ++y) {
                std::copy_n(static_cast<const std::byte*>(picture.planes[p]) +
                                y * picture.strides[p],
                            plane.row_bytes, &expected[plane.offset + y * plane.pitch]);
            }
        }
        const int parts = between(1, 3);
        for (int part = 0; part < parts; ++part) {
            layout.copy(picture, copied.data(), part, parts);
        }
        EXPECT_TRUE(copied == expected) << name << " " << format.width << "x" << format.height;
    }
}

} // namespace
} // namespace s2vk::test
