#pragma once

#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "ffmpeg_support/programs.hpp"

namespace s2vk::test {

/// The filter's options for each way to a score.
inline constexpr std::array every_backend = {"backend=cpu", "backend=vulkan:xyb=cpu",
                                             "backend=vulkan:xyb=gpu"};

class ThroughFfmpeg : public testing::Test {
protected:
    /// Runs ffmpeg on `input` with `options`, and gives the path of its output in the folder.
    [[nodiscard]] std::string convert(const std::string& input, const Arguments& options,
                                      const std::string& name) const;

    /// Runs the README's command, with more options for the filter.
    [[nodiscard]] Outcome compare(const std::string& reference, const std::string& distorted,
                                  const std::string& options) const;

    /// The log's scores from such a run, which must succeed.
    [[nodiscard]] std::vector<double> scores(const std::string& reference,
                                             const std::string& distorted,
                                             const std::string& options) const;

    /// Expects one score, within 1e-5 of `expected`, from every back end.
    void expect_score(const std::string& reference, const std::string& distorted,
                      double expected) const;

    TempFolder folder_;
};

/// For tests that need libjxl's tool or the real media.
class WithOutsideTools : public ThroughFfmpeg {
protected:
    void SetUp() override;

    void expect_libjxl_score(const std::string& reference, const std::string& distorted) const {
        expect_score(reference, distorted, libjxl_score(reference, distorted));
    }
};

/// Names each case of a parameterised test after its `name` member.
inline constexpr auto case_name = [](const auto& info) { return std::string(info.param.name); };

} // namespace s2vk::test
