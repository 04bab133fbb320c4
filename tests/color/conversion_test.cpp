#include "color/conversion.hpp"

#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "color/format.hpp"
#include "color/scalar_arithmetic.hpp"
#include "color/value_range.hpp"
#include "support/cpu_runs.hpp"

namespace s2vk::test {
namespace {

double pq_formula(double signal) {
    const double power = std::pow(signal, 32.0 / 2523);
    const double ratio = std::max(power - 3424.0 / 4096, 0.0) / ((2413 - 2392 * power) / 128);
    return 100 * std::pow(ratio, 16384.0 / 2610);
}

double hlg_formula(double signal) {
    return signal <= 0.5 ? signal * signal / 3
                         : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/// The error is relative, for light above `floor`.
void expect_curve(int curve, double end, const std::function<double(double)>& formula, double floor,
                  double tolerance) {
    SCOPED_TRACE(curve);
    EXPECT_EQ(scalar::apply_curve(curve, true, 0), 0);
    EXPECT_EQ(scalar::apply_curve(curve, true, 1e-42F), 0);
    double worst = 0;
    for (int step = 1; step <= 50000; ++step) {
        const auto signal = static_cast<float>(end * std::pow(step / 50000.0, 2));
        const float light = scalar::apply_curve(curve, true, signal);
        ASSERT_EQ(scalar::apply_curve(curve, true, -signal), -light);
        worst =
            std::max(worst, std::abs(light - formula(signal)) / std::max(formula(signal), floor));
    }
    EXPECT_LT(worst, tolerance);
}

TEST(Curves, FollowTheirFormulasAndMirror) {
    const auto power = [](double gamma) { return [=](double x) { return std::pow(x, gamma); }; };
    expect_curve(curve_gamma22, 8, power(2.2), 1e-20, 3e-6);
    expect_curve(curve_gamma24, 8, power(2.4), 1e-20, 4e-6);
    expect_curve(curve_gamma28, 8, power(2.8), 1e-20, 1e-6);
    expect_curve(curve_pq, 1, pq_formula, 1, 1e-5);
    expect_curve(curve_hlg, 1.5, hlg_formula, 1e-20, 3e-6);
}

TEST(Format, GivesEachPlanesExtent) {
    const auto extents = [](const char* name) {
        std::vector<std::pair<int, size_t>> pairs;
        for (const auto [rows, row_bytes] : plane_extents(named_format(name, 21, 11))) {
            pairs.emplace_back(rows, row_bytes);
        }
        return pairs;
    };
    using Extents = std::vector<std::pair<int, size_t>>;
    EXPECT_EQ(extents("yuva420p"), (Extents{{11, 21}, {6, 11}, {6, 11}, {11, 21}}));
    EXPECT_EQ(extents("p010"), (Extents{{11, 42}, {6, 44}}));
    EXPECT_EQ(extents("yuyv422"), (Extents{{11, 44}}));
    EXPECT_EQ(extents("rgb48"), (Extents{{11, 126}}));
    EXPECT_EQ(extents("pal8"), (Extents{{11, 21}, {1, 1024}}));
}

TEST(Conversion, NearestRepeatsChromaWhateverItsSiting) {
    S2vkFormat format = named_format("yuv420p", 9, 8);
    format.siting = S2VK_SITING_BOTTOM_LEFT;
    const Resampling chroma = conversion_of(format, {}, S2VK_CHROMA_NEAREST).grids[grid_chroma];
    EXPECT_EQ(chroma.horizontal.first, (std::vector{0, 0, 1, 1, 2, 2, 3, 3, 4}));
    EXPECT_EQ(chroma.vertical.first, (std::vector{0, 0, 1, 1, 2, 2, 3, 3}));
}

TEST(Conversion, PremultipliedAlphaBlendsAsStraightAlphaDoes) {
    S2vkFormat format = named_format("rgba", 8, 8);
    TestPicture straight(format);
    straight.fill([](int component, int, int) { return component == 3 ? 51 : 200; });
    format.premultiplied = 1;
    TestPicture premultiplied(format);
    premultiplied.fill([](int component, int, int) { return component == 3 ? 51 : 40; });
    EXPECT_NEAR(linear_image(conversion_of(format), premultiplied, 0.9F)[1].at(3, 3),
                model::srgb_to_linear(straight, 0.9F)[1].at(3, 3), 1e-6);
}

void expect_inside(const Plane<float>& plane, ValueRange range) {
    ASSERT_TRUE(std::isfinite(range.low) && std::isfinite(range.high));
    for (const float value : plane.values) {
        ASSERT_TRUE(value >= range.low && value <= range.high)
            << value << " is outside " << range.low << " to " << range.high;
    }
}

/// Also that the branches which the analysis drops change no bit.
void expect_within_ranges(const Conversion& conversion, const TestPicture& picture) {
    const ValueRanges ranges = analyze_ranges(conversion);
    Conversion general = conversion;
    general.flags.mirrored = general.flags.floored = 1;
    for (const Plane<float>& channel : linear_image(conversion, picture, 0.9F)) {
        expect_inside(channel, ranges.linear);
    }
    for (const S2vkMode mode : {S2VK_MODE_REFERENCE, S2VK_MODE_FAST}) {
        const Plan plan = make_plan(conversion.output, mode);
        const std::vector<Plane<float>> planes = xyb_planes(conversion, plan, picture, 0.1F);
        const std::vector<Plane<float>> expected = xyb_planes(general, plan, picture, 0.1F);
        for (size_t index = 0; index < planes.size(); ++index) {
            expect_inside(planes[index], conversion.xyb_range[plan.planes[index].channel]);
            ASSERT_EQ(first_difference(planes[index], expected[index]), "");
        }
    }
}

TEST(ValueRange, HoldsEveryValueOfEveryFormat) {
    for (auto [name, format] : all_formats(64, 40)) {
        const TestPicture picture = extreme_picture(format, 5);
        for (const int transfer : {1, 4, 5, 8, 13, 16, 18}) {
            for (int variant = 0; variant < 8; ++variant) {
                SCOPED_TRACE(testing::Message() << name << " " << transfer << " " << variant);
                format.transfer = transfer;
                format.range = variant & 1 ? S2VK_RANGE_FULL : S2VK_RANGE_LIMITED;
                format.primaries = variant & 2 ? 9 : 1;
                expect_within_ranges(conversion_of(format, variant & 4 ? Size{90, 30} : Size{}),
                                     picture);
            }
        }
    }
}

TEST(ValueRange, DropsOnlyTheBranchesThatCannotMatter) {
    const auto branches = [](const char* name, Size output = {}) {
        const ColorFlags flags = conversion_of(named_format(name, 64, 64), output).flags;
        return std::pair{flags.mirrored != 0, flags.floored != 0};
    };
    EXPECT_EQ(branches("rgb24"), std::pair(false, false));
    EXPECT_EQ(branches("gray16"), std::pair(false, false));
    EXPECT_EQ(branches("rgb24", {100, 100}), std::pair(true, true));
    EXPECT_EQ(branches("yuv444p"), std::pair(true, true));
}

TEST(ValueRange, KeepsSdrVideoWithinWhatSixteenBitsStore) {
    for (const ValueRange range : conversion_of(named_format("yuv420p10", 1920, 1080)).xyb_range) {
        EXPECT_GT(range.low, -8);
        EXPECT_LT(range.high, 8);
    }
}

} // namespace
} // namespace s2vk::test
