#include "target/sample.hpp"

#include <algorithm>
#include <format>

namespace s2vk {
namespace {

constexpr int stretch_frames = 48;

/// Beside a cut, frames score up to 3 points apart from how they do within the clip.
constexpr int margin_frames = 8;

/// The first sample finds the neighbourhood in a few trials, and the second the setting in one.
std::vector<size_t> sample_sizes(const Stretches& stretches) {
    constexpr size_t percent = 12;
    constexpr size_t most = 80; // FFmpeg limits the terms of an expression
    constexpr size_t fewest_worth_taking = 6;
    constexpr int64_t most_raw_bytes = 16'000'000'000;
    const size_t affordable = most_raw_bytes / (stretches.frame_bytes * stretch_frames);
    const size_t large = std::min({stretches.looks.size() * percent / 100, most, affordable});
    if (large < fewest_worth_taking) {
        return {std::clamp<size_t>(stretches.looks.size() / 8, 1, 3)};
    }
    return {std::max<size_t>(large / 5, 2), large};
}

std::string selecting_filter(const ClipSample& sample, AVRational rate) {
    std::string terms;
    for (const Representative& chosen : sample.stretches) {
        terms +=
            std::format("{}between(n,{},{})", terms.empty() ? "" : "+",
                        chosen.stretch * stretch_frames, (chosen.stretch + 1) * stretch_frames - 1);
    }
    return std::format("select='{0}',settb={2}/{1},setpts=N,fps={1}/{2}:eof_action=pass", terms,
                       rate.num, rate.den);
}

} // namespace

std::vector<double> ClipSample::weighted_scores(const Record& run) const {
    std::vector<double> scores;
    for (const Row& row : run.rows) {
        const S2vkLogPair& pair = row.pairs[0];
        const size_t stretch = pair.reference_frame / stretch_frames;
        const int64_t place = pair.reference_frame % stretch_frames;
        if (place >= margin_frames && place < stretch_frames - margin_frames) {
            scores.insert(scores.end(), stretches.at(stretch).weight, pair.score.score);
        }
    }
    return scores;
}

std::vector<ClipSample> take_samples(const Footage& clip, const FfmpegProgram& ffmpeg,
                                     const ScratchFolder& scratch, EncodeTime& spent) {
    constexpr int64_t fewest_stretches = 8;
    if (clip.frames < fewest_stretches * stretch_frames) {
        return {};
    }
    const Stretches stretches = survey_stretches(clip.input, stretch_frames);
    if (std::ssize(stretches.looks) < fewest_stretches || stretches.frame_rate.num <= 0) {
        return {};
    }
    // FFV1 is several times slower, and takes any size.
    const char* codec = stretches.has_even_sides ? "ffvhuff" : "ffv1";
    std::vector<ClipSample> samples;
    Words outputs;
    for (const size_t size : sample_sizes(stretches)) {
        if (!samples.empty()) {
            outputs.push_back("file:" + samples.back().path);
        }
        const ClipSample& sample =
            samples.emplace_back(scratch / std::format("sample{}.mkv", samples.size()),
                                 representatives(stretches.looks, size));
        const Words video = clip.video_options(
            {"-c:v", codec, "-frames:v", std::to_string(sample.stretches.size() * stretch_frames)},
            selecting_filter(sample, stretches.frame_rate));
        outputs.insert(outputs.end(), video.begin(), video.end());
    }
    spent += ffmpeg.run({clip.input_options(), outputs}, samples.back().path,
                        "take samples of " + clip.input.quoted());
    return samples;
}

} // namespace s2vk
