#pragma once

#include <array>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "ffmpeg_support/programs.hpp"

namespace s2vk::test {

/// The filter's options for each way to a score.
inline constexpr std::array every_backend = {"backend=cpu", "backend=vulkan:xyb=cpu",
                                             "backend=vulkan:xyb=gpu"};

// How far from libjxl's tool a score may be: on sRGB, on another format's own decode, and
// otherwise.
inline constexpr double plain_tolerance = 1e-5;
inline constexpr double decoder_tolerance = 0.1;
inline constexpr double profile_tolerance = 0.5;

/// A run of the command.
struct CommandRun {
    Outcome outcome;
    nlohmann::json log; ///< Null where none was written.

    [[nodiscard]] std::vector<double> scores() const;
};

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

    /// Expects one score, near `expected`, from every back end.
    void expect_score(const std::string& reference, const std::string& distorted, double expected,
                      double tolerance = plain_tolerance) const;

    /// Writes what a lavfi graph gives into the folder, and returns the file's name.
    std::string make(const std::string& name, const std::string& graph,
                     const Arguments& options = {}) const;

    /// Runs a program in the folder, and throws unless it succeeds.
    void in_folder(const Arguments& command) const;

    /// Runs the command in the folder. `xyb` is for Vulkan.
    [[nodiscard]] CommandRun command(const Arguments& arguments, const std::string& backend = "cpu",
                                     const std::string& xyb = "gpu") const;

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
