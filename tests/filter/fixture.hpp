#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "ffmpeg_support/programs.hpp"

namespace s2vk::test {

using testing::HasSubstr;
using testing::Not;

/// A lavfi graph of small frames that all differ.
std::string pattern(int frames, const std::string& rate = "25", const std::string& size = "96x54");

/// The same with noise, standing in for an encode.
std::string noisy_pattern(int frames, int strength = 12);

/// Input arguments.
Arguments source(const std::string& graph);
Arguments file(const std::string& path);

/// Output arguments for H.264.
Arguments lossless();
Arguments lossy(int crf);

std::vector<int> sequence(int first, int count, int step = 1);
size_t occurrences(const std::string& text, const std::string& part);

/// How a run of the filter departs from the usual.
struct Recipe {
    std::string options = {};
    std::string before = {}; ///< The graph up to the filter, ending in its input labels.
    std::string after = {};  ///< The graph after it, starting with a comma or a label.
    Arguments global = {};
    Arguments output = {"-f", "null", "-"};
    RunOptions run = {};
};

struct Scoring {
    Outcome outcome;
    nlohmann::json log; ///< Null where none was written.

    /// Of the rows that have distorted input `input`.
    [[nodiscard]] std::vector<double> scores(int input = 0) const;
    [[nodiscard]] std::vector<int> frames(int input = 0) const;
    [[nodiscard]] std::vector<int> reference_frames(int input = 0) const;

    [[nodiscard]] int unpaired(const char* side) const { return log.at("unpaired").at(side); }
    [[nodiscard]] int moved() const { return log.at("moved"); }
    [[nodiscard]] size_t summaries() const {
        return occurrences(outcome.err, "SSIMULACRA2 score:");
    }

    /// With counted_output(): the frames that left the graph.
    [[nodiscard]] size_t output_frames() const { return occurrences(outcome.out, "\n0,"); }
};

Arguments counted_output();

/// The run succeeded with `count` scores, each exactly 100.
testing::AssertionResult is_perfect(const Scoring& scoring, size_t count, int input = 0);

/// The run ended in an error that holds all of `parts`, and gave no score.
testing::AssertionResult is_refused(const Scoring& scoring, const std::vector<std::string>& parts);

class FilterTest : public testing::Test {
protected:
    /// Encodes an input into the test's folder and returns the arguments that read it.
    Arguments encode(const std::string& name, const Arguments& input, const Arguments& settings);

    [[nodiscard]] Arguments command(const std::vector<Arguments>& inputs,
                                    const Recipe& recipe) const;

    /// The distorted inputs come first.
    Scoring attempt(const std::vector<Arguments>& inputs, const Recipe& recipe = {});

    /// As attempt, and throws unless the run succeeds.
    Scoring score(const std::vector<Arguments>& inputs, const Recipe& recipe = {});

    [[nodiscard]] std::string log_path() const { return folder_ / "scores.json"; }
    [[nodiscard]] virtual std::string backend() const { return "cpu"; }

    TempFolder folder_;
};

class OnEachBackend : public FilterTest, public testing::WithParamInterface<const char*> {
protected:
    [[nodiscard]] std::string backend() const override { return GetParam(); }
};

#define INSTANTIATE_ON_EACH_BACKEND(suite)                                                         \
    INSTANTIATE_TEST_SUITE_P(Filter, suite, testing::Values("cpu", "vulkan"),                      \
                             [](const auto& backend) { return std::string(backend.param); })

} // namespace s2vk::test
