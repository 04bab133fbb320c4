#pragma once

#include <filesystem>
#include <stdexcept>

#include <dlfcn.h>
#include <gtest/gtest.h>

#include "vulkan/interposer.hpp"

namespace s2vk::test {

/// Once it is loaded, whoever opens the loader by name gets it.
inline Interposer& interposer() {
    static const auto path =
        std::filesystem::canonical("/proc/self/exe").parent_path() / "interposer/libvulkan.so.1";
    static void* const library = dlopen(path.c_str(), RTLD_NOW);
    if (library == nullptr) {
        throw std::runtime_error("cannot load " + path.string());
    }
    return *static_cast<Interposer*>(dlsym(library, "s2vk_interposer"));
}

/// Runs a test under the validation layer, and fails it on any error or leaked object.
class Validated : public ::testing::Test {
protected:
    Validated() {
        Interposer& vulkan = interposer();
        std::destroy_at(&vulkan);
        std::construct_at(&vulkan)->validates = true;
    }

    ~Validated() override {
        EXPECT_EQ(vulkan_.validation_errors, 0);
        EXPECT_EQ(vulkan_.live_instances, 0);
    }

    Interposer& vulkan_ = interposer();
};

} // namespace s2vk::test
