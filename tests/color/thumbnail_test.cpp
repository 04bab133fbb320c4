#include "color/thumbnail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <gtest/gtest.h>

#include "color/format.hpp"
#include "support/pictures.hpp"

namespace s2vk::test {
namespace {

std::vector<float> thumbnail_of(const TestPicture& picture) {
    S2vkThumbnail thumbnail;
    make_thumbnail(picture.format(), picture.picture(), thumbnail);
    std::vector<float> cells;
    for (const auto& row : thumbnail.luma) {
        cells.insert(cells.end(), std::begin(row), std::end(row));
    }
    return cells;
}

double mean_distance(const TestPicture& one, const TestPicture& other) {
    const std::vector<float> a = thumbnail_of(one);
    const std::vector<float> b = thumbnail_of(other);
    double sum = 0;
    for (size_t cell = 0; cell < a.size(); ++cell) {
        sum += std::abs(a[cell] - b[cell]);
    }
    return sum / static_cast<double>(a.size());
}

TEST(Thumbnail, RunsFromBlackAtZeroToWhiteAtOneInEveryFormat) {
    for (const auto& [name, format] : all_formats(38, 20)) {
        TestPicture picture(format, {1, true});
        picture.fill([&](int component, int x, int) {
            const Levels levels = levels_of(format, component);
            const float code = levels.offset + (x < 19 ? 0 : levels.span);
            return format.is_float ? std::bit_cast<uint32_t>(code) : static_cast<uint32_t>(code);
        });
        if (format.model == S2VK_MODEL_PALETTE) {
            picture.set_palette_entry(255, ~0U);
        }
        const std::vector<float> cells = thumbnail_of(picture);
        for (size_t cell = 0; cell < cells.size(); ++cell) {
            ASSERT_NEAR(cells[cell], cell % S2VK_THUMBNAIL_WIDTH >= S2VK_THUMBNAIL_WIDTH / 2, 1e-5)
                << name << ", cell " << cell;
        }
    }
}

TEST(Thumbnail, AveragesEachCellsOwnColumns) {
    for (const int width : {576, 1920, 4001}) {
        TestPicture ramp(named_format("gray16", width, 8));
        ramp.fill([&](int, int x, int) { return std::lround(65535 * (x + 0.5) / width); });
        const std::vector<float> cells = thumbnail_of(ramp);
        for (int cell = 0; cell < S2VK_THUMBNAIL_WIDTH; ++cell) {
            ASSERT_NEAR(cells[cell], (cell + 0.5) / int{S2VK_THUMBNAIL_WIDTH}, 1e-4) << width;
        }
    }
}

TEST(Thumbnail, TellsScenesApartAcrossSizesAndDepths) {
    const TestPicture source = scene_picture(named_format("yuv420p10", 1280, 720), 1);
    const S2vkFormat rung = named_format("nv12", 854, 480);
    EXPECT_LT(mean_distance(source, scene_picture(rung, 1)), 0.01);
    EXPECT_GT(mean_distance(source, scene_picture(rung, 2)), 0.05);
}

TEST(Thumbnail, ReadsOnlyTheRowsAndPlanesItNames) {
    for (const auto& [name, format] : all_formats(16, 401)) {
        const TestPicture whole = extreme_picture(format, 3);
        std::vector<int> rows(thumbnail_row_count);
        for (int index = 0; index < thumbnail_row_count; ++index) {
            rows[index] = thumbnail_row(format, index);
        }
        TestPicture part = whole;
        part.fill([&](int component, int x, int y) {
            const bool read = has_thumbnail_plane(format, format.components[component].plane) &&
                              std::ranges::binary_search(rows, y);
            return read ? whole.code(component, x, y) : 0;
        });
        EXPECT_EQ(mean_distance(whole, part), 0) << name;
    }
}

} // namespace
} // namespace s2vk::test
