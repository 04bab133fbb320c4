#include "target/sample.hpp"

#include <algorithm>
#include <format>
#include <list>
#include <set>

#include "base/processors.hpp"
#include "decode/chosen_frames.hpp"
#include "target/lossless_file.hpp"

namespace s2vk {
namespace {

constexpr int stretch_frames = 48;

/// Beside a cut, frames score up to 3 points apart from how they do within the clip.
constexpr int margin_frames = 12;

/// The first sample finds the neighbourhood in a few trials, and the second the setting in one.
std::vector<size_t> sample_sizes(const Stretches& stretches) {
    constexpr size_t percent = 12;
    constexpr size_t most = 80;
    constexpr size_t fewest_worth_taking = 6;
    constexpr int64_t most_raw_bytes = 16'000'000'000;
    const size_t affordable = most_raw_bytes / (stretches.frame_bytes * stretch_frames);
    const size_t large = std::min({stretches.looks.size() * percent / 100, most, affordable});
    if (large < fewest_worth_taking) {
        return {std::clamp<size_t>(stretches.looks.size() / 8, 1, 3)};
    }
    return {std::max<size_t>(large / 5, 2), large};
}

void write_samples(std::span<const ClipSample> samples, const Input& input, AVRational rate) {
    std::list<LosslessFile> files;
    std::multimap<int64_t, LosslessFile*> takers;
    std::set<int64_t> wanted;
    for (const ClipSample& sample : samples) {
        LosslessFile& file = files.emplace_back(sample.path, rate);
        for (const Representative& chosen : sample.stretches) {
            takers.emplace(chosen.stretch, &file);
            for (int frame = 0; frame < stretch_frames; ++frame) {
                wanted.insert(chosen.stretch * stretch_frames + frame);
            }
        }
    }
    auto number = wanted.begin();
    decode_chosen(input, std::vector(wanted.begin(), wanted.end()), /*seeks=*/true,
                  std::min(processor_count(), 16), [&](const DecodedFrame& frame) {
                      const auto [first, end] = takers.equal_range(*number++ / stretch_frames);
                      std::for_each(first, end,
                                    [&](auto& taker) { taker.second->add(*frame.frame); });
                  });
    if (number != wanted.end()) {
        throw InputFault("it has fewer frames than before");
    }
    std::ranges::for_each(files, &LosslessFile::finish);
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

std::vector<ClipSample> take_samples(const Footage& clip, const ScratchFolder& scratch) {
    constexpr int64_t fewest_stretches = 8;
    if (clip.frames < fewest_stretches * stretch_frames) {
        return {};
    }
    const Stretches stretches = survey_stretches(clip.input, stretch_frames);
    if (std::ssize(stretches.looks) < fewest_stretches || stretches.frame_rate.num <= 0) {
        return {};
    }
    std::vector<ClipSample> samples;
    for (const size_t size : sample_sizes(stretches)) {
        samples.emplace_back(scratch / std::format("sample{}.mkv", samples.size()),
                             representatives(stretches.looks, size));
    }
    try {
        write_samples(samples, clip.input, stretches.frame_rate);
    } catch (const InputFault& fault) {
        throw std::runtime_error("cannot take samples of " + clip.input.quoted() + ": " +
                                 fault.what());
    }
    return samples;
}

} // namespace s2vk
