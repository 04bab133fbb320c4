#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "cpu/each_target.hpp"

namespace s2vk::test {
namespace {

/// Otherwise every test on each target could pass on Highway's plain C++ alone.
TEST(Targets, IncludeTheVectorsThatEverySuchProcessorHas) {
    if (!HWY_ARCH_X86_64 && !HWY_ARCH_ARM_A64) {
        GTEST_SKIP() << "no vector code is built for this processor";
    }
    std::vector<std::string> names;
    on_each_target([&] { names.emplace_back(cpu_target_name()); });
    EXPECT_THAT(names, testing::Contains(HWY_ARCH_ARM_A64 ? "NEON" : "SSE2"));
}

} // namespace
} // namespace s2vk::test
