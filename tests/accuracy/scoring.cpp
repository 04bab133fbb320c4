#include "accuracy/scoring.hpp"

#include <gmock/gmock.h>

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
                                 double expected) const {
    for (const char* backend : every_backend) {
        EXPECT_THAT(scores(reference, distorted, backend),
                    testing::ElementsAre(testing::DoubleNear(expected, 1e-5)))
            << backend << ", " << distorted;
    }
}

void WithOutsideTools::SetUp() {
    if (const std::string reason = why_no_outside_tools(); !reason.empty()) {
        GTEST_SKIP() << reason;
    }
}

} // namespace s2vk::test
