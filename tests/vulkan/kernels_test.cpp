#include "vulkan/kernels.hpp"

#include "color/settle.hpp"
#include "engine/self_check.hpp"
#include "engine/session.hpp"
#include "engine/vulkan_backend.hpp"
#include "support/check_values.hpp"
#include "support/pictures.hpp"
#include "vulkan/passes.hpp"
#include "vulkan/validated.hpp"

namespace s2vk::test {
namespace {

using namespace vulkan;

constexpr Size odd_size{147, 115};

class KernelsTest : public Validated {
protected:
    static Workload workload_of(const S2vkFormat& reference, const S2vkFormat& distorted,
                                const S2vkSettings& settings = {}) {
        return make_workload(
            settle(pair_of(reference, distorted), [](S2vkSeverity, const std::string&) {}),
            settings);
    }

    /// Float32 storage shows every bit of every plane.
    void expect_cpus_bits(const S2vkFormat& reference, const S2vkFormat& distorted,
                          const S2vkSettings& settings = {},
                          const Variant& variant = {.storage = Storage::float32}) {
        const Workload workload = workload_of(reference, distorted, settings);
        const Kernels kernels(device_, cache_, workload, variant, pool_);
        EXPECT_EQ(self_check(device_, kernels, workload, pool_), Verdict::agrees);
        EXPECT_EQ(compare_with_cpu(device_, kernels, workload,
                                   submission_of(scene_picture(reference, 1).picture(),
                                                 scene_picture(distorted, 1, 0.03).picture()),
                                   pool_),
                  Verdict::agrees);
        EXPECT_EQ(compare_with_cpu(device_, kernels, workload,
                                   submission_of(extreme_picture(reference, 2).picture(),
                                                 extreme_picture(distorted, 3).picture()),
                                   pool_),
                  Verdict::agrees);
    }

    Device device_{DeviceChoice{}};
    PipelineCache cache_{device_};
    ThreadPool pool_{2};
};

TEST_F(KernelsTest, EveryLayoutGivesTheCpusBits) {
    for (const auto& [name, format] : all_formats(odd_size.width, odd_size.height)) {
        SCOPED_TRACE(name);
        expect_cpus_bits(format, format);
    }
}

TEST_F(KernelsTest, EveryKindOfTagGivesTheCpusBits) {
    struct Tags {
        int matrix;
        int transfer;
        int primaries;
        S2vkRange range;
        S2vkSiting siting;
    };
    // Matrices, primaries and sitings are only numbers to the shader, so they ride with the curves.
    for (const Tags& tags : {Tags{1, 1, 1, S2VK_RANGE_FULL, S2VK_SITING_LEFT},
                             {5, 13, 5, S2VK_RANGE_FULL, S2VK_SITING_CENTER},
                             {6, 4, 6, S2VK_RANGE_LIMITED, S2VK_SITING_TOP},
                             {6, 5, 12, S2VK_RANGE_LIMITED, S2VK_SITING_BOTTOM},
                             {1, 8, 1, S2VK_RANGE_LIMITED, S2VK_SITING_BOTTOM_LEFT},
                             {9, 16, 9, S2VK_RANGE_LIMITED, S2VK_SITING_TOP_LEFT},
                             {9, 18, 9, S2VK_RANGE_FULL, S2VK_SITING_TOP_LEFT}}) {
        SCOPED_TRACE(tags.transfer);
        S2vkFormat format = named_format("yuv420p10", odd_size.width, odd_size.height);
        format.matrix = tags.matrix;
        format.transfer = tags.transfer;
        format.primaries = tags.primaries;
        format.range = tags.range;
        format.siting = tags.siting;
        expect_cpus_bits(format, format);
    }
}

TEST_F(KernelsTest, ScalingGivesTheCpusBits) {
    const S2vkFormat reference = named_format("yuv420p", 160, 120);
    for (const Size size : {Size{71, 53}, {320, 240}, {724, 543}}) {
        SCOPED_TRACE(size.width);
        expect_cpus_bits(reference, named_format("yuv420p", size.width, size.height));
    }
}

TEST_F(KernelsTest, OtherChromaKernelsGiveTheCpusBits) {
    const S2vkFormat format = named_format("nv12", odd_size.width, odd_size.height);
    for (const S2vkChroma chroma : {S2VK_CHROMA_BILINEAR, S2VK_CHROMA_NEAREST}) {
        S2vkSettings settings{};
        settings.chroma = chroma;
        expect_cpus_bits(format, format, settings);
    }
}

TEST_F(KernelsTest, TheFastModeGivesTheCpusBits) {
    const S2vkFormat format = named_format("yuv420p", odd_size.width, odd_size.height);
    S2vkSettings settings{};
    settings.mode = S2VK_MODE_FAST;
    expect_cpus_bits(format, format, settings);
}

TEST_F(KernelsTest, EmulatedFmaGivesTheCpusBits) {
    ASSERT_TRUE(device_.has_float64());
    const S2vkFormat format = named_format("rgb24", odd_size.width, odd_size.height);
    expect_cpus_bits(format, format, {}, {.fma = Fma::emulated});
}

TEST_F(KernelsTest, PromisedFmaGivesTheCpusBits) {
    if (!device_.has_shader_fma()) {
        GTEST_SKIP() << "the device lacks VK_KHR_shader_fma";
    }
    const S2vkFormat format = named_format("rgb24", odd_size.width, odd_size.height);
    for (const Storage storage : {Storage::bits16, Storage::float32}) {
        expect_cpus_bits(format, format, {}, {.fma = Fma::promised, .storage = storage});
    }
}

TEST_F(KernelsTest, EveryStorageGivesLibjxlsScore) {
    ASSERT_TRUE(device_.has_16bit_storage());
    const CheckValue& check = check_values[4];
    const TestPicture reference = check_picture(check.width, check.height, 1);
    const TestPicture distorted = check_picture(check.width, check.height, check.step);
    const Workload workload = workload_of(reference.format(), distorted.format());
    for (const Storage storage : {Storage::bits16, Storage::packed, Storage::float32}) {
        SCOPED_TRACE(static_cast<int>(storage));
        EXPECT_EQ(ImageLayout(workload, storage).narrow_step > 0, storage != Storage::float32);
        const auto kernels = std::make_shared<const Kernels>(device_, cache_, workload,
                                                             Variant{.storage = storage}, pool_);
        EXPECT_EQ(self_check(device_, *kernels, workload, pool_), Verdict::agrees);
        const auto backend = make_vulkan_backend(device_, kernels, workload, {}, pool_);
        backend->submit(submission_of(reference.picture(), distorted.picture()));
        EXPECT_NEAR(backend->take().scores[0].score, check.libjxl_score, 1e-5);
    }
}

TEST_F(KernelsTest, APairCutIntoSlicesGivesTheSameScoreAndHeatMap) {
    const S2vkFormat format = named_format("yuv420p", odd_size.width, odd_size.height);
    S2vkSettings settings{};
    settings.heat_map = 1;
    const Workload workload = workload_of(format, format, settings);
    const auto kernels =
        std::make_shared<const Kernels>(device_, cache_, workload, Variant{}, pool_);
    const TestPicture reference = scene_picture(format, 1);
    const TestPicture distorted = scene_picture(format, 1, 0.03);

    // A back end's first batch is cut by its size alone.
    const auto run_within = [&](Seconds limit) {
        std::vector<uint8_t> heat_map(3 * workload.pixels());
        S2vkSubmission submission = submission_of(reference.picture(), distorted.picture());
        submission.heat_map = heat_map.data();
        submission.heat_map_stride = 3 * format.width;
        const auto backend =
            make_vulkan_backend(device_, kernels, workload, {.time = limit}, pool_);
        vulkan_.queue_submissions = 0;
        backend->submit(submission);
        const double score = backend->take().scores[0].score;
        EXPECT_GE(vulkan_.queue_submissions,
                  Passes::part_count(Pace(workload.pixels(), limit).slices(1)));
        return std::pair(score, heat_map);
    };
    const auto whole = run_within(Seconds(1));
    EXPECT_LE(vulkan_.queue_submissions, 4); // an upload, the passes, and the end of each stream
    for (const Seconds limit : {Seconds(3e-3), Seconds(2e-4)}) {
        ASSERT_GT(Pace(workload.pixels(), limit).slices(1), 2);
        EXPECT_EQ(run_within(limit), whole);
    }
}

TEST_F(KernelsTest, ValuesTooWideForSixteenBitsStayFloat) {
    S2vkFormat format = named_format("yuv420p10", odd_size.width, odd_size.height);
    EXPECT_GT(ImageLayout(workload_of(format, format), Storage::packed).narrow_step, 0);
    format.transfer = 16; // PQ
    EXPECT_EQ(ImageLayout(workload_of(format, format), Storage::packed).narrow_step, 0);
}

} // namespace
} // namespace s2vk::test
