#include "filter/fixture.hpp"

#include <algorithm>
#include <format>
#include <sstream>
#include <stdexcept>

namespace s2vk::test {
namespace {

std::string key_of(const std::string& name, int input) {
    return input == 0 ? name : std::format("{}_{}", name, input);
}

template <class Value>
std::vector<Value> column(const Scoring& scoring, const char* path, int input) {
    std::vector<Value> values;
    for (const nlohmann::json& row : scoring.log.at("frames")) {
        if (row.at("metrics").contains(key_of("ssimulacra2", input))) {
            values.push_back(row.at(nlohmann::json::json_pointer(key_of(path, input))));
        }
    }
    return values;
}

std::string describe(const Outcome& outcome) {
    return (std::ostringstream() << outcome).str();
}

} // namespace

std::string pattern(int frames, const std::string& rate, const std::string& size) {
    return std::format("testsrc2=s={}:r={},trim=end_frame={},scroll=h=0.013,format=yuv420p", size,
                       rate, frames);
}

std::string noisy_pattern(int frames, int strength) {
    return std::format("{},noise=alls={}:allf=t", pattern(frames), strength);
}

Arguments source(const std::string& graph) {
    return {"-f", "lavfi", "-i", graph};
}

Arguments file(const std::string& path) {
    return {"-i", path};
}

Arguments lossless() {
    return {"-c:v", "libx264", "-preset", "ultrafast", "-qp", "0"};
}

Arguments lossy(int crf) {
    return {"-c:v", "libx264", "-threads", "1", "-crf", std::to_string(crf)};
}

Arguments counted_output() {
    return {"-fps_mode", "passthrough", "-f", "framecrc", "-"};
}

std::vector<int> sequence(int first, int count, int step) {
    std::vector<int> numbers(count);
    for (int i = 0; i < count; ++i) {
        numbers[i] = first + i * step;
    }
    return numbers;
}

size_t occurrences(const std::string& text, const std::string& part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

std::vector<double> Scoring::scores(int input) const {
    return column<double>(*this, "/metrics/ssimulacra2", input);
}

std::vector<int> Scoring::frames(int input) const {
    return column<int>(*this, "/frameNum", input);
}

std::vector<int> Scoring::reference_frames(int input) const {
    return column<int>(*this, "/refFrameNum", input);
}

testing::AssertionResult is_perfect(const Scoring& scoring, size_t count, int input) {
    if (!scoring.outcome.ok()) {
        return testing::AssertionFailure() << scoring.outcome;
    }
    if (scoring.scores(input) == std::vector<double>(count, 100)) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "expected " << count << " scores of 100, got "
           << nlohmann::json(scoring.scores(input)) << " against frames "
           << nlohmann::json(scoring.reference_frames(input)) << "\n"
           << scoring.outcome;
}

testing::AssertionResult is_refused(const Scoring& scoring, const std::vector<std::string>& parts) {
    const auto is_named = [&](const std::string& part) {
        return scoring.outcome.err.find(part) != std::string::npos;
    };
    if (scoring.outcome.refused() && scoring.summaries() == 0 &&
        std::ranges::all_of(parts, is_named)) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "expected an error with " << nlohmann::json(parts) << "\n"
                                       << scoring.outcome;
}

Arguments FilterTest::encode(const std::string& name, const Arguments& input,
                             const Arguments& settings) {
    run_checked(ffmpeg(join({input, settings, {folder_ / name}})));
    return file(folder_ / name);
}

Arguments FilterTest::command(const std::vector<Arguments>& inputs, const Recipe& recipe) const {
    Arguments arguments = recipe.global;
    for (const Arguments& input : inputs) {
        arguments = join({arguments, input});
    }
    const std::string graph =
        std::format("{}ssimulacra2_vk=backend={}:log_path={}{}{}{}", recipe.before, backend(),
                    log_path(), recipe.options.empty() ? "" : ":", recipe.options, recipe.after);
    return ffmpeg(join({arguments, {"-lavfi", graph}, recipe.output}));
}

Scoring FilterTest::attempt(const std::vector<Arguments>& inputs, const Recipe& recipe) {
    std::filesystem::remove(log_path());
    Scoring scoring{run(command(inputs, recipe), recipe.run), {}};
    if (std::filesystem::exists(log_path())) {
        scoring.log = nlohmann::json::parse(read_file(log_path()));
    }
    return scoring;
}

Scoring FilterTest::score(const std::vector<Arguments>& inputs, const Recipe& recipe) {
    Scoring scoring = attempt(inputs, recipe);
    if (!scoring.outcome.ok()) {
        throw std::runtime_error(describe(scoring.outcome));
    }
    return scoring;
}

} // namespace s2vk::test
