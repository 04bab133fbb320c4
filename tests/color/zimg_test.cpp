// Linear RGB against zimg, FFmpeg's zscale, wherever the picture is in gamut.
#include <cmath>
#include <memory>

#include <gtest/gtest.h>
#include <hwy/aligned_allocator.h>
#include <zimg.h>

#include "color/format.hpp"
#include "color/tags.hpp"
#include "support/cpu_runs.hpp"

namespace s2vk::test {
namespace {

constexpr double tolerance = 1e-4;
/// zimg mirrors the picture at its edges, where we repeat the last sample.
constexpr int border = 10;

zimg_image_format zimg_format(Size size) {
    zimg_image_format format;
    zimg_image_format_default(&format, ZIMG_API_VERSION);
    format.width = size.width;
    format.height = size.height;
    return format;
}

zimg_image_format zimg_source(const S2vkFormat& format) {
    zimg_image_format source = zimg_format({format.width, format.height});
    source.pixel_type = ZIMG_PIXEL_WORD;
    source.depth = format.components[0].depth;
    source.subsample_w = format.log2_chroma_width;
    source.subsample_h = format.log2_chroma_height;
    source.color_family = format.model == S2VK_MODEL_YUV ? ZIMG_COLOR_YUV : ZIMG_COLOR_RGB;
    source.matrix_coefficients = static_cast<zimg_matrix_coefficients_e>(format.matrix);
    source.transfer_characteristics = static_cast<zimg_transfer_characteristics_e>(format.transfer);
    source.color_primaries = static_cast<zimg_color_primaries_e>(format.primaries);
    source.pixel_range = format.range == S2VK_RANGE_FULL ? ZIMG_RANGE_FULL : ZIMG_RANGE_LIMITED;
    source.chroma_location = static_cast<zimg_chroma_location_e>(format.siting - S2VK_SITING_LEFT);
    return source;
}

zimg_image_format zimg_linear_rgb(Size size) {
    zimg_image_format target = zimg_format(size);
    target.pixel_type = ZIMG_PIXEL_FLOAT;
    target.color_family = ZIMG_COLOR_RGB;
    target.matrix_coefficients = ZIMG_MATRIX_RGB;
    target.transfer_characteristics = ZIMG_TRANSFER_LINEAR;
    target.color_primaries = ZIMG_PRIMARIES_BT709;
    return target;
}

zimg_graph_builder_params zimg_parameters(S2vkChroma kernel) {
    zimg_graph_builder_params parameters;
    zimg_graph_builder_params_default(&parameters, ZIMG_API_VERSION);
    parameters.resample_filter = parameters.resample_filter_uv =
        kernel == S2VK_CHROMA_BICUBIC ? ZIMG_RESIZE_BICUBIC : ZIMG_RESIZE_BILINEAR;
    parameters.filter_param_a = parameters.filter_param_a_uv = 0;
    parameters.filter_param_b = parameters.filter_param_b_uv = 0.5;
    parameters.nominal_peak_luminance = 100;
    return parameters;
}

Image zimg_linear(const TestPicture& picture, Size size, S2vkChroma kernel) {
    const S2vkFormat format = settled(picture.format());
    const zimg_image_format source = zimg_source(format);
    const zimg_image_format target = zimg_linear_rgb(size);
    const zimg_graph_builder_params parameters = zimg_parameters(kernel);
    const std::unique_ptr<zimg_filter_graph, void (*)(zimg_filter_graph*)> graph(
        zimg_filter_graph_build(&source, &target, &parameters), zimg_filter_graph_free);
    size_t scratch_bytes = 0;
    if (!graph || zimg_filter_graph_get_tmp_size(graph.get(), &scratch_bytes) != 0) {
        throw std::runtime_error("zimg refuses the conversion");
    }

    const int pitch = round_up(std::max(size.width, format.width), 32);
    std::array<hwy::AlignedVector<uint16_t>, 3> codes;
    std::array<hwy::AlignedVector<float>, 3> light;
    zimg_image_buffer_const from = {ZIMG_API_VERSION, {}};
    zimg_image_buffer to = {ZIMG_API_VERSION, {}};
    for (int index = 0; index < 3; ++index) {
        const Size samples = component_size(format, index);
        codes[index].resize(pitch * samples.height);
        light[index].resize(pitch * size.height);
        for (int at = 0; at < samples.width * samples.height; ++at) {
            const auto [y, x] = std::div(at, samples.width);
            codes[index][y * pitch + x] = picture.code(index, x, y);
        }
        from.plane[index] = {codes[index].data(), 2 * pitch, ZIMG_BUFFER_MAX};
        to.plane[index] = {light[index].data(), 4 * pitch, ZIMG_BUFFER_MAX};
    }
    hwy::AlignedVector<uint8_t> scratch(scratch_bytes);
    EXPECT_EQ(zimg_filter_graph_process(graph.get(), &from, &to, scratch.data(), nullptr, nullptr,
                                        nullptr, nullptr),
              ZIMG_ERROR_SUCCESS);

    Image image;
    for (int index = 0; index < 3; ++index) {
        image[index] = Plane<float>(size);
        for (int y = 0; y < size.height; ++y) {
            std::copy_n(&light[index][y * pitch], size.width, &image[index].at(0, y));
        }
    }
    return image;
}

void expect_zimgs_light(const S2vkFormat& format, Size size = {},
                        S2vkChroma kernel = S2VK_CHROMA_BICUBIC) {
    const TestPicture picture = scene_picture(format, 9, 0.1);
    const Conversion conversion = conversion_of(format, size, kernel);
    Conversion to_signal = conversion;
    to_signal.flags.curve = curve_linear;
    to_signal.flags.gamut = 0;
    const Image signal = linear_image(to_signal, picture);
    const Image actual = linear_image(conversion, picture);
    const Image expected = zimg_linear(picture, conversion.output, kernel);

    double worst = 0;
    int compared = 0;
    for (int y = border; y < conversion.output.height - border; ++y) {
        for (int x = border; x < conversion.output.width - border; ++x) {
            const auto in_gamut = [&](const Plane<float>& channel) {
                return channel.at(x, y) >= 0 && channel.at(x, y) <= 1;
            };
            if (!std::ranges::all_of(signal, in_gamut)) {
                continue;
            }
            ++compared;
            const float white =
                std::max({1.0F, expected[0].at(x, y), expected[1].at(x, y), expected[2].at(x, y)});
            for (int channel = 0; channel < 3; ++channel) {
                const double error = actual[channel].at(x, y) - expected[channel].at(x, y);
                worst = std::max(worst, std::abs(error) / white);
            }
        }
    }
    EXPECT_GT(compared, 1000);
    EXPECT_LT(worst, tolerance);
}

S2vkFormat video(const char* name = "yuv420p10") {
    return named_format(name, 160, 96);
}

/// Calls `body` with each code point that `meaning` supports.
template <class Meaning, class Body> void for_each_code(const Meaning& meaning, const Body& body) {
    for (int code = 0; code < 256; ++code) {
        if (meaning(code)) {
            SCOPED_TRACE(code);
            body(code);
        }
    }
}

TEST(AgainstZimg, EachMatrixRangeAndDepth) {
    for (const char* name : {"yuv420p", "yuv420p10", "yuv422p12", "yuv444p16", "gbrp10"}) {
        for (const S2vkRange range : {S2VK_RANGE_LIMITED, S2VK_RANGE_FULL}) {
            SCOPED_TRACE(testing::Message() << name << " " << range_name(range));
            S2vkFormat format = video(name);
            format.range = range;
            for_each_code(luma_weights_of, [&](int matrix) {
                format.matrix = matrix;
                expect_zimgs_light(format);
            });
        }
    }
}

TEST(AgainstZimg, EachSitingSubsamplingAndKernel) {
    for (const char* name : {"yuv420p", "yuv422p12", "yuv440p", "yuv411p", "yuv410p"}) {
        for (int siting = S2VK_SITING_LEFT; siting <= S2VK_SITING_BOTTOM; ++siting) {
            SCOPED_TRACE(testing::Message() << name << ", siting " << siting);
            S2vkFormat format = video(name);
            format.siting = static_cast<S2vkSiting>(siting);
            expect_zimgs_light(format);
            expect_zimgs_light(format, {}, S2VK_CHROMA_BILINEAR);
        }
    }
}

TEST(AgainstZimg, EachCurveWithEachSetOfPrimaries) {
    S2vkFormat format = video();
    for_each_code(curve_of, [&](int transfer) {
        for_each_code(chromaticities_of, [&](int primaries) {
            format.transfer = transfer;
            format.primaries = primaries;
            expect_zimgs_light(format);
        });
    });
}

TEST(AgainstZimg, Scaling) {
    // zimg enlarges after the curve, and shrinks in integers.
    S2vkFormat format = video("yuv444p16");
    format.transfer = 8;
    for (const Size size : {Size{320, 192}, Size{360, 216}, Size{107, 64}, Size{80, 48}}) {
        expect_zimgs_light(format, size);
    }
    // It would enlarge subsampled chroma in two steps.
    format.log2_chroma_width = format.log2_chroma_height = 1;
    for (const Size size : {Size{107, 64}, Size{80, 48}, Size{70, 42}}) {
        expect_zimgs_light(format, size);
    }
}

} // namespace
} // namespace s2vk::test
