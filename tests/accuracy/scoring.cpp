#include "accuracy/scoring.hpp"

namespace s2vk::test {

std::string ThroughFfmpeg::convert(const std::string& input, const Arguments& options,
                                   const std::string& name) const {
    run_checked(ffmpeg(join({{"-i", input, "-an"}, options, {folder_ / name}})));
    return folder_ / name;
}

Outcome ThroughFfmpeg::compare(const std::string& reference, const std::string& distorted,
                               const std::string& options) const {
    return run(ffmpeg({"-i", distorted, "-i", reference, "-lavfi",
                       "ssimulacra2_vk=log_path=scores.json:" + options, "-f", "null", "-"}),
               {.directory = folder_.path()});
}

std::vector<double> ThroughFfmpeg::scores(const std::string& reference,
                                          const std::string& distorted,
                                          const std::string& options) const {
    const Outcome outcome = compare(reference, distorted, options);
    EXPECT_TRUE(outcome.ok()) << outcome;
    return outcome.ok() ? read_scores(folder_ / "scores.json") : std::vector<double>();
}

void ThroughFfmpeg::expect_score(const std::string& reference, const std::string& distorted,
                                 double expected, double tolerance) const {
    for (const char* backend : every_backend) {
        EXPECT_THAT(scores(reference, distorted, backend),
                    testing::ElementsAre(testing::DoubleNear(expected, tolerance)))
            << backend << ", " << distorted;
    }
}

std::vector<double> CommandRun::scores() const {
    EXPECT_TRUE(outcome.ok()) << outcome;
    std::vector<double> all;
    for (const nlohmann::json& row : outcome.ok() ? log.at("frames") : nlohmann::json()) {
        all.push_back(row.at("metrics").at("ssimulacra2"));
    }
    return all;
}

std::string ThroughFfmpeg::make(const std::string& name, const std::string& graph,
                                const Arguments& options) const {
    in_folder(ffmpeg(join({{"-filter_complex", graph}, options, {name}})));
    return name;
}

void ThroughFfmpeg::in_folder(const Arguments& command) const {
    run_checked(command, {.directory = folder_.path()});
}

CommandRun ThroughFfmpeg::command(const Arguments& arguments, const std::string& backend,
                                  const std::string& xyb) const {
    const std::string log = folder_ / "run.json";
    std::filesystem::remove(log);
    Arguments options = {"--log", log, "--backend", backend};
    if (backend == "vulkan") {
        options = join({options, {"--xyb", xyb}});
    }
    CommandRun done{run(ssimulacra2_vk(join({arguments, options})), {.directory = folder_.path()}),
                    {}};
    if (std::filesystem::exists(log)) {
        done.log = nlohmann::json::parse(read_file(log));
    }
    return done;
}

void WithOutsideTools::SetUp() {
    if (const std::string reason = why_no_outside_tools(); !reason.empty()) {
        GTEST_SKIP() << reason;
    }
}

} // namespace s2vk::test
