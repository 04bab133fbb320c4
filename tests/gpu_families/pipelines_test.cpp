#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <string_view>

#include <gmock/gmock.h>

#include "color/settle.hpp"
#include "gpu_families/inspected_device.hpp"
#include "support/pictures.hpp"

namespace s2vk::test {
namespace {

using namespace vulkan;

// NVK's, then RADV's. AMD's mad and mac round the product before they add.
constexpr std::string_view fused[] = {
    "ffma",        "v_fma_f32",       "v_fmac_f32",       "v_fmaak_f32",
    "v_fmamk_f32", "v_dual_fmac_f32", "v_dual_fmaak_f32", "v_dual_fmamk_f32"};
constexpr std::string_view additions[] = {
    "fadd",           "v_add_f32",      "v_sub_f32",         "v_subrev_f32",
    "v_dual_add_f32", "v_dual_sub_f32", "v_dual_subrev_f32", "v_mad_f32",
    "v_mac_f32",      "v_madak_f32",    "v_madmk_f32"};

int count(std::span<const std::string_view> mnemonics, const Compiled& pipeline) {
    int found = 0;
    std::istringstream words(pipeline.assembly);
    for (std::string word; words >> word;) {
        // Modifiers follow a dot, and encodings the type.
        const size_t type = word.find("_f32");
        word = word.substr(0, type == std::string::npos ? word.find('.') : type + 4);
        found += std::ranges::count(mnemonics, word);
    }
    return found;
}

/// A clamp also takes three floats, but no driver makes an addition of it. What additions are left
/// are the shader's own, however the driver unrolls and specialises it.
void turn_fma_into_clamp(std::span<uint32_t> code) {
    constexpr size_t header_words = 5;
    constexpr uint32_t op_ext_inst = 12;
    constexpr uint32_t glsl_fma = 50;
    constexpr uint32_t glsl_clamp = 43;
    for (size_t at = header_words; at < code.size(); at += code[at] >> 16) {
        if ((code[at] & 0xFFFF) == op_ext_inst && code[at + 4] == glsl_fma) {
            code[at + 4] = glsl_clamp;
        }
    }
}

void expect_no_spills(const Compiled& pipeline) {
    // Where RADV and NVK put what the registers cannot hold.
    const auto& statistics = pipeline.statistics;
    if (statistics.contains("SLM Size")) {
        EXPECT_EQ(statistics.at("SLM Size"), 0);
    } else {
        for (const char* name : {"Spilled SGPRs", "Spilled VGPRs", "Scratch size"}) {
            EXPECT_EQ(statistics.at(name), 0) << name;
        }
    }
}

S2vkFormat full_hd(const char* name) {
    return named_format(name, 1920, 1080);
}

S2vkFormat hdr(const char* name, int transfer) {
    S2vkFormat format = full_hd(name);
    format.matrix = format.primaries = 9;
    format.transfer = transfer;
    return format;
}

Workload workload_of(const S2vkFormat& reference, const S2vkFormat& distorted,
                     const S2vkSettings& settings = {}) {
    return make_workload(settle({reference, {distorted}, 1, 0}, [](auto, const auto&) {}),
                         settings);
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : throw std::runtime_error("start this with compile-for");
}

class Pipelines : public ::testing::Test {
protected:
    void check(const Workload& workload) const {
        const Variant variant{.storage = Storage::bits16};
        const auto real = compile_pipelines(driver_, workload, variant);
        const auto without_fma = compile_pipelines(driver_, workload, variant, turn_fma_into_clamp);
        ASSERT_GT(real.size(), workload.conversions.size());
        for (size_t index = 0; index < real.size(); ++index) {
            SCOPED_TRACE(testing::Message() << "pipeline " << index);
            expect_no_spills(real[index]);
            const int split =
                count(additions, real[index]) - count(additions, without_fma.at(index));
            if (fuses_) {
                EXPECT_GT(count(fused, real[index]), 0);
                EXPECT_EQ(split, 0);
            } else { // which also shows that a split is seen
                EXPECT_EQ(count(fused, real[index]), 0);
                EXPECT_GT(split, 0);
            }
        }
    }

    std::string driver_ = variable("S2VK_TEST_DRIVER");
    bool fuses_ = variable("S2VK_TEST_DRIVER_FUSES") == "yes";
};

TEST_F(Pipelines, ForVideoAndAScaledCopy) {
    check(workload_of(full_hd("yuv420p"), named_format("nv12", 1280, 720)));
}

TEST_F(Pipelines, ForHdrInTheFastMode) {
    S2vkSettings settings{};
    settings.mode = S2VK_MODE_FAST;
    check(workload_of(hdr("p010", 16), hdr("yuv420p10", 18), settings));
}

TEST_F(Pipelines, ForAlphaAndGreyWithAHeatMap) {
    Workload workload = workload_of(full_hd("rgba"), full_hd("gray"));
    workload.heat_map = true;
    check(workload);
}

/// compile-for leaves this out where the driver fuses: it is slow to compile, and not used there.
TEST_F(Pipelines, WithEmulatedFma) {
    Workload workload = workload_of(full_hd("yuv420p"), full_hd("yuv420p"));
    workload.conversions.pop_back(); // its pipeline is the reference's again
    const auto pipelines = compile_pipelines(driver_, workload, {.fma = Fma::emulated});
    ASSERT_FALSE(pipelines.empty());
    for (size_t index = 0; index < pipelines.size(); ++index) {
        SCOPED_TRACE(testing::Message() << "pipeline " << index);
        expect_no_spills(pipelines[index]);
    }
}

} // namespace
} // namespace s2vk::test
