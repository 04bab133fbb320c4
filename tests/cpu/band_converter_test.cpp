#include "cpu/band_converter.hpp"

#include <cmath>
#include <random>

#include "color/scalar_arithmetic.hpp"
#include "cpu/each_target.hpp"
#include "support/cpu_runs.hpp"

namespace s2vk::test {
namespace {

constexpr float background = 0.9F;

float plain_sample(const Conversion& conversion, const TestPicture& picture, int component, int x,
                   int y) {
    if (conversion.palette) {
        const uint32_t entry = picture.palette_entry(picture.code(0, x, y));
        return static_cast<float>(entry >> palette_shifts[component] & 255);
    }
    const uint32_t code = picture.code(component, x, y);
    if (const float limit = conversion.float_limit; limit > 0) {
        const auto value = std::bit_cast<float>(code);
        return std::isnan(value) ? 0 : std::clamp(value, -limit, limit);
    }
    return static_cast<float>(code) - conversion.components[component].offset;
}

template <class Source>
float plain_resample(const ResampleTable& table, int position, int length, const Source& source) {
    if (table.identity()) {
        return source(position);
    }
    float sum = 0;
    for (int tap = 0; tap < table.taps; ++tap) {
        sum = std::fma(table.weights[position * table.taps + tap],
                       source(std::clamp(table.first[position] + tap, 0, length - 1)), sum);
    }
    return sum;
}

/// What a Conversion defines, a pixel at a time, with no branch dropped.
Image plain_linear(const Conversion& conversion, const TestPicture& picture) {
    const auto resampled = [&](int component, int x, int y) {
        const Resampling& grid = conversion.grids[conversion.components[component].grid];
        const auto column = [&](int source_x) {
            return plain_resample(grid.vertical, y, grid.source.height, [&](int source_y) {
                return plain_sample(conversion, picture, component, source_x, source_y);
            });
        };
        return conversion.components[component].used
                   ? plain_resample(grid.horizontal, x, grid.source.width, column)
                   : 0;
    };
    ColorFlags flags = conversion.flags;
    flags.mirrored = 1;
    Image image;
    image.fill(Plane<float>(conversion.output));
    for (int y = 0; y < conversion.output.height; ++y) {
        for (int x = 0; x < conversion.output.width; ++x) {
            const scalar::Rgb color =
                scalar::to_linear(flags, conversion.factors, resampled(0, x, y), resampled(1, x, y),
                                  resampled(2, x, y), resampled(3, x, y), background);
            image[0].at(x, y) = color.r;
            image[1].at(x, y) = color.g;
            image[2].at(x, y) = color.b;
        }
    }
    return image;
}

void expect_planes_of(Image linear, const Conversion& conversion, const TestPicture& picture) {
    const Plan plan = make_plan(conversion.output, S2VK_MODE_REFERENCE);
    std::vector<Image> scales;
    for (int scale = 0; scale < plan.scales; ++scale, linear = model::halve(linear)) {
        scales.push_back(model::to_xyb(linear));
    }
    on_each_target([&] {
        const std::vector<Plane<float>> planes = xyb_planes(conversion, plan, picture, background);
        for (size_t index = 0; index < planes.size(); ++index) {
            const PlanePlan& plane = plan.planes[index];
            ASSERT_EQ(first_difference(planes[index], scales[plane.scale][plane.channel]), "")
                << "channel " << plane.channel << ", scale " << plane.scale;
        }
    });
}

TEST(BandConverter, GivesTheScalarModelsBitsForSrgb) {
    for (const char* name : {"rgb24", "rgb48", "rgba", "rgba64", "gray", "gray16", "ya8"}) {
        SCOPED_TRACE(name);
        const TestPicture picture = extreme_picture(named_format(name, 128, 115), 1);
        expect_planes_of(model::srgb_to_linear(picture, background),
                         conversion_of(picture.format()), picture);
    }
}

TEST(BandConverter, FollowsTheDefinitionForAnyFormatSizeAndStride) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): tests must repeat
    const auto below = [&](size_t limit) { return static_cast<int>(random() % limit); };
    const auto one_of = [&](std::initializer_list<int> list) {
        return list.begin()[below(list.size())];
    };
    for (int round = 0; round < 8; ++round) {
        for (auto [name, format] : all_formats(8 + below(150), 8 + below(60))) {
            format.transfer = one_of({1, 1, 4, 5, 8, 13, 16, 18});
            format.primaries = one_of({1, 1, 9, 12});
            format.range = static_cast<S2vkRange>(below(3));
            format.siting = static_cast<S2vkSiting>(below(7));
            format.premultiplied = below(2);
            const Size output = round % 2 ? Size{8 + below(150), 8 + below(60)} : Size{};
            const auto kernel = static_cast<S2vkChroma>(one_of({0, 0, 1, 2}));
            SCOPED_TRACE(testing::Message() << name << ", round " << round);
            const TestPicture picture = extreme_picture(format, round, {below(4), below(2) == 1});
            const Conversion conversion = conversion_of(format, output, kernel);
            expect_planes_of(plain_linear(conversion, picture), conversion, picture);
        }
    }
}

TEST(BandConverter, ShrinksByMoreThanItsRowCacheHolds) {
    const TestPicture picture = scene_picture(named_format("yuv420p", 400, 400), 2, 0.2);
    const Conversion conversion = conversion_of(picture.format(), {9, 9});
    expect_planes_of(plain_linear(conversion, picture), conversion, picture);
}

TEST(BandConverter, FastModeHasTheSameBitsOnEachTargetAndNearlyTheReferences) {
    const TestPicture picture = extreme_picture(named_format("yuv420p", 130, 120), 3);
    const Conversion conversion = conversion_of(picture.format());
    const Plan fast = make_plan(conversion.output, S2VK_MODE_FAST);
    const Plan exact = make_plan(conversion.output, S2VK_MODE_REFERENCE);
    const std::vector<Plane<float>> expected = xyb_planes(conversion, fast, picture);
    const std::vector<Plane<float>> close = xyb_planes(conversion, exact, picture);
    for (size_t index = 0; index < expected.size(); ++index) {
        const int twin = exact.find(fast.planes[index].channel, fast.planes[index].scale);
        for (size_t at = 0; at < expected[index].values.size(); ++at) {
            ASSERT_NEAR(expected[index].values[at], close[twin].values[at], 1e-4);
        }
    }
    on_each_target([&] {
        const std::vector<Plane<float>> planes = xyb_planes(conversion, fast, picture);
        for (size_t index = 0; index < planes.size(); ++index) {
            EXPECT_EQ(first_difference(planes[index], expected[index]), "");
        }
    });
}

TEST(FusedMultiplyAdd, RoundsOnceWhereFloat64WouldRoundTwice) {
    // Each product lies halfway between two floats, and each addend is lost in a float64 sum.
    constexpr float factor = 1 + 0x1p-12F;
    std::array<float, row_granule> values{};
    std::array<float, row_granule> addends{};
    for (int index = 0; index < row_granule; ++index) {
        values[index] = (index % 2 ? -1.0F : 1.0F) * (1 + static_cast<float>(index | 1) * 0x1p-12F);
        addends[index] = std::array{0x1p-80F, -0x1p-80F, 0.0F}[index % 3];
    }
    on_each_target([&] {
        std::array<float, row_granule> sums = addends;
        mix_rows({{values.data()}, {factor}, 1}, true, row_granule, sums.data());
        for (int index = 0; index < row_granule; ++index) {
            EXPECT_EQ(sums[index], std::fma(factor, values[index], addends[index])) << index;
        }
    });
}

} // namespace
} // namespace s2vk::test
