#include <fstream>
#include <random>

#include "color/settle.hpp"
#include "engine/gpu.hpp"
#include "engine/routes.hpp"

namespace s2vk::test {
namespace {

using namespace std::chrono_literals;

/// The device passes for a real GPU, and the laps take the times that a test gives.
class AutoChoice : public Validated {
protected:
    static constexpr Seconds cpu_each{4e-3};

    AutoChoice() {
        vulkan_.poses_as_gpu = true;
        vulkan_.validates = false;       // which would take most of the time
        settings_.mode = S2VK_MODE_FAST; // with the next, the fewest shaders
        settings_.xyb = S2VK_XYB_CPU;
        settings_.threads = 1;
    }
    ~AutoChoice() override { std::filesystem::remove_all(folder_); }

    /// As a new process would.
    bool takes_device(Residence residence = Residence::host, Size size = {1280, 720}) {
        const auto lap = [&](Backend& backend, const S2vkSubmission& submission, int times) {
            EXPECT_TRUE(is_present(submission.reference) && is_present(submission.distorted[0]));
            S2vkSetup setup{};
            backend.describe(setup);
            ++laps_;
            return times * (setup.backend == S2VK_BACKEND_CPU ? cpu_each
                            : setup.emulated_fma != 0         ? 50 * device_each_
                                                              : device_each_);
        };
        const Messenger messenger = [&](S2vkSeverity, const std::string& text) { said_ = text; };
        const S2vkFormat format = named_format("gray", size.width, size.height);
        const Workload workload =
            make_workload(settle(pair_of(format, format), messenger), settings_);
        ThreadPool pool(settings_.threads);
        Gpu gpu(settings_, {lap, [&] { return now_; }, folder_});
        laps_ = vulkan_.shaders = 0;
        return gpu.make_backend(workload, settings_, residence, pool, messenger) != nullptr;
    }

    S2vkSettings settings_ = s2vk_default_settings();
    Seconds device_each_ = 2 * cpu_each;
    RaceRecord::Time now_{24h * 20'000};
    std::filesystem::path folder_ = std::filesystem::path(::testing::TempDir()) /
                                    ("races-" + std::to_string(std::random_device()()));
    int laps_ = 0;
    std::string said_;
};

TEST_F(AutoChoice, ALossIsRememberedButNotForEver) {
    EXPECT_FALSE(takes_device());
    EXPECT_THAT(said_, ::testing::HasSubstr("Using the CPU: it is faster than"));
    device_each_ = cpu_each / 2;
    EXPECT_FALSE(takes_device());
    EXPECT_EQ(laps_ + vulkan_.shaders, 0);

    now_ += 1min;
    EXPECT_TRUE(takes_device());
    EXPECT_GT(laps_, 0);
    EXPECT_TRUE(takes_device());
    EXPECT_EQ(laps_, 0);
}

TEST_F(AutoChoice, ASlowDeviceIsKeptOnRequestAndForItsOwnFrames) {
    ASSERT_FALSE(takes_device());
    EXPECT_TRUE(takes_device(Residence::device));
    EXPECT_TRUE(takes_device(Residence::device_or_downloaded));
    settings_.backend = S2VK_BACKEND_VULKAN;
    EXPECT_TRUE(takes_device());
    EXPECT_EQ(laps_, 0);
}

TEST_F(AutoChoice, AnotherPathHasARaceOfItsOwnAndSmallPicturesNone) {
    EXPECT_TRUE(takes_device(Residence::host, {320, 240}));
    EXPECT_EQ(laps_, 0);
    ASSERT_FALSE(takes_device());
    device_each_ = cpu_each / 2;
    settings_.xyb = S2VK_XYB_AUTO;
    EXPECT_TRUE(takes_device());
}

TEST_F(AutoChoice, AHopelessEmulationIsNeverCompiled) {
    vulkan_.spoiled_constant = 0.264621105F; // of the blur
    vulkan_.spares_float64 = true;
    device_each_ = cpu_each / 10;
    EXPECT_FALSE(takes_device());
    EXPECT_THAT(said_, ::testing::HasSubstr("with emulated fma"));
    const int unemulated = vulkan_.shaders;
    EXPECT_FALSE(takes_device(Residence::device_or_downloaded));
    EXPECT_EQ(laps_, 0);
    EXPECT_TRUE(takes_device(Residence::device));
    EXPECT_EQ(vulkan_.shaders, 2 * unemulated);

    // One with a chance is compiled and raced, once.
    device_each_ = cpu_each / 30;
    now_ += 1min;
    EXPECT_FALSE(takes_device());
    EXPECT_EQ(vulkan_.shaders, 2 * unemulated);
    EXPECT_FALSE(takes_device());
    EXPECT_EQ(vulkan_.shaders, unemulated);
}

TEST_F(AutoChoice, ALapScoresEachOfItsSubmissions) {
    class Counter final : public Backend {
    public:
        bool submit(const S2vkSubmission& /*submission*/) override {
            const bool has_room = in_flight < 3;
            in_flight += has_room ? 1 : 0;
            return has_room;
        }
        S2vkResult take() override {
            EXPECT_GT(in_flight--, 0);
            ++taken;
            return {};
        }
        void describe(S2vkSetup& /*setup*/) const override {}
        bool is_ready() override { return true; }
        Pause pause() override { return {}; }
        void flush() override {}
        S2vkBuffer lend(int /*input*/) override { return {}; }
        std::optional<ThumbnailSource> fetch_for_thumbnail(S2vkVulkanFrame& /*frame*/,
                                                           const S2vkFormat& /*format*/,
                                                           bool /*wait*/) override {
            return std::nullopt;
        }

        int in_flight = 0;
        int taken = 0;
    } backend;
    real_timekeeping().lap(backend, {}, 10);
    EXPECT_EQ(backend.taken, 10);
    EXPECT_EQ(backend.in_flight, 0);
}

TEST_F(AutoChoice, ARecordCountsForAsLongAsItHasHeldUpToADay) {
    const RaceRecord record(folder_, "some conditions");
    const auto lasts = [&](std::chrono::seconds time) {
        return record.device_won(now_ + time - 1s).has_value() && !record.device_won(now_ + time);
    };
    record.note(false, now_);
    EXPECT_TRUE(lasts(1min));
    EXPECT_FALSE(record.device_won(now_ - 1s).has_value());
    EXPECT_FALSE(RaceRecord(folder_, "others").device_won(now_).has_value());
    record.note(false, now_ += 3h);
    EXPECT_TRUE(lasts(3h));
    record.note(false, now_ += 900h);
    EXPECT_TRUE(lasts(24h));
    record.note(true, now_ += 24h);
    EXPECT_TRUE(lasts(1min));
    EXPECT_EQ(record.device_won(now_), true);

    std::ofstream(std::filesystem::directory_iterator(folder_)->path()) << "device 9 x";
    EXPECT_FALSE(record.device_won(now_).has_value());
}

} // namespace
} // namespace s2vk::test
