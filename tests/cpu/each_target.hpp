#pragma once

#include <gtest/gtest.h>

#include "color/simd_targets.hpp"
#include "cpu/target.hpp"

#include <hwy/targets.h>

namespace s2vk::test {

/// Runs `body` on each instruction set that is both built in and offered by this processor.
template <class Body> void on_each_target(const Body& body) {
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        SCOPED_TRACE(cpu_target_name());
        body();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace s2vk::test
