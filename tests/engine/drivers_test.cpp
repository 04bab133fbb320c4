#include <cstdlib>

#include "engine/routes.hpp"

namespace s2vk::test {
namespace {

using ::testing::HasSubstr;

class Drivers : public Validated {
protected:
    static constexpr CheckValue check = check_values[4];
    /// Numbers that only the conversion, and only the error maps, use.
    static constexpr float in_the_conversion = 0.691999972F;
    static constexpr float in_the_maps = 0.0009F;

    /// Automatic settings that take the device even if it is not a real GPU.
    static S2vkSettings on_first_device() {
        S2vkSettings settings = s2vk_default_settings();
        settings.device = "0";
        return settings;
    }

    Pair pair_{check};
};

TEST_F(Drivers, AutoTakesARealGpuOrSaysWhyNot) {
    bool has_real_gpu = false;
    const auto note = [](void* found, const S2vkDeviceInfo* device) {
        *static_cast<bool*>(found) |= device->is_real_gpu != 0;
    };
    ASSERT_GT(s2vk_list_devices(nullptr, note, &has_real_gpu), 0);
    S2vkInputs inputs = pair_.inputs();
    inputs.on_device = 1; // so that speed does not decide
    const Session session(s2vk_default_settings(), inputs);
    EXPECT_EQ(session.setup().backend, has_real_gpu ? S2VK_BACKEND_VULKAN : S2VK_BACKEND_CPU);
    EXPECT_EQ(session.setup().xyb, has_real_gpu ? S2VK_XYB_GPU : S2VK_XYB_CPU);
    EXPECT_EQ(session.messages.find("no real GPU") == std::string::npos, has_real_gpu);
}

TEST_F(Drivers, ADeviceIsChosenByIndexOrPartOfItsName) {
    S2vkSettings settings = on_first_device();
    const std::string name = Session(settings, pair_.inputs()).setup().device;
    const std::string part = name.substr(1, 5);
    settings.device = part.c_str();
    EXPECT_EQ(Session(settings, pair_.inputs()).setup().device, name);

    settings.device = "no such card";
    EXPECT_THAT(start_up_error(settings, pair_.inputs()),
                ::testing::AllOf(HasSubstr("no such card"), HasSubstr(name)));
}

TEST_F(Drivers, AMissingDriverIsNamed) {
    S2vkSettings settings = s2vk_default_settings();
    for (const char* path : {"/missing/driver.json", "/missing/driver.so"}) {
        settings.driver = path;
        EXPECT_THAT(start_up_error(settings, pair_.inputs()), HasSubstr(path));
    }
}

TEST_F(Drivers, OneThatSplitsFmaGivesTheSameScores) {
    const char* driver = std::getenv("S2VK_TEST_SPLIT_FMA_DRIVER");
    if (driver == nullptr) {
        ASSERT_EQ(std::getenv("CI"), nullptr);
        GTEST_SKIP() << "S2VK_TEST_SPLIT_FMA_DRIVER names no manifest";
    }
    for (const Route& route : {from_host_xyb, on_gpu}) {
        S2vkSettings settings = route.settings();
        settings.driver = driver;
        Session session(settings, pair_.inputs());
        EXPECT_TRUE(session.setup().emulated_fma);
        EXPECT_THAT(session.messages, HasSubstr("emulated fma"));
        EXPECT_NEAR(session.score(pair_.submission()), check.libjxl_score, 1e-5);

        const Pair video(named_format("yuv420p", 160, 120));
        EXPECT_NEAR(video.score(session), video.score(on_cpu.settings()), 1e-5);
    }
}

TEST_F(Drivers, AWrongConversionIsLeftToTheCpu) {
    vulkan_.spoiled_constant = in_the_conversion;
    S2vkInputs inputs = pair_.inputs();
    inputs.on_device = 1;
    Session session(on_first_device(), inputs);
    EXPECT_EQ(session.setup().backend, S2VK_BACKEND_VULKAN);
    EXPECT_EQ(session.setup().xyb, S2VK_XYB_CPU);
    EXPECT_THAT(session.messages, HasSubstr("using the CPU's XYB"));
    EXPECT_NEAR(session.score(pair_.submission()), check.libjxl_score, 1e-5);
}

TEST_F(Drivers, WrongErrorMapsMeanTheCpuOrAnError) {
    vulkan_.spoiled_constant = in_the_maps;
    S2vkInputs inputs = pair_.inputs();
    inputs.on_device = 1;
    Session session(on_first_device(), inputs);
    EXPECT_EQ(session.setup().backend, S2VK_BACKEND_CPU);
    EXPECT_THAT(session.messages, HasSubstr("the self-check failed"));
    EXPECT_NEAR(session.score(pair_.submission()), check.libjxl_score, 1e-5);

    EXPECT_THAT(start_up_error(from_host_xyb.settings(), pair_.inputs()),
                HasSubstr("the self-check failed"));
}

} // namespace
} // namespace s2vk::test
