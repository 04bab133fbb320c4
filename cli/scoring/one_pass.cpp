#include <format>

#include "base/processors.hpp"
#include "decode/prefetcher.hpp"
#include "decode/video_reader.hpp"
#include "interruption.hpp"
#include "scoring/other_metrics.hpp"
#include "scoring/run.hpp"
#include "session/session.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

/// One input's frames, decoded on other threads.
class Feed {
public:
    Feed(Input& input, int threads)
        : input_(input), reader_(input, input.take_demuxer(), threads),
          frames_(depth, [this](const std::stop_token& stop) { return reader_.next(stop); }) {}

    bool is_ready() { return frames_.wait_for(std::chrono::milliseconds(50)); }

    /// Gives the session the next frame, or ends the input.
    void serve(Session& session, int number, std::vector<std::string>& faults) {
        std::optional<DecodedFrame> frame;
        try {
            frame = frames_.take();
        } catch (const InputFault& fault) {
            if (count_ == 0) {
                throw std::runtime_error("cannot read " + input_.quoted() + ": " + fault.what());
            }
            faults.push_back(std::format("{} breaks off after {}: {}", input_.quoted(),
                                         frame_count(count_), fault.what()));
        }
        if (frame) {
            ++count_;
            session.push(number, std::move(frame->picture), frame->timing);
        } else {
            session.end(number);
        }
    }

private:
    static constexpr size_t depth = 6;

    const Input& input_;
    VideoReader reader_;
    Prefetcher<DecodedFrame> frames_;
    size_t count_ = 0;
};

// Each thread delays a live input by a frame.
int decoding_threads(const Input& input, size_t inputs) {
    const int most = input.is_live ? 8 : 16;
    const int share = 2 * processor_count() / static_cast<int>(inputs);
    return input.stream.likely_frames == 1 ? 1 : std::clamp(share, 1, most);
}

} // namespace

Outcome score_in_one_pass(const Run& run) {
    std::deque<Feed> feeds;
    for (Input& input : run.inputs) {
        try {
            feeds.emplace_back(input, decoding_threads(input, run.inputs.size()));
        } catch (const InputFault& fault) {
            throw std::runtime_error("cannot read " + input.quoted() + ": " + fault.what());
        }
    }
    Scorer& scorer = run.gpus.first_scorer();
    Session session(run.pairing, scorer, run.request.align);
    OtherMeters meters(run.request.also, run.inputs.back().stream.frame_rate);
    std::vector<std::string> faults;
    for (S2vkPace pace = S2VK_PACE_NORMAL;;) {
        throw_if_interrupted();
        auto step = session.pull(pace);
        if (auto* output = std::get_if<Session::Output>(&step)) {
            if (output->follows_change) {
                run.sink.describe(*scorer.setup());
            }
            if (output->has_scores()) {
                output->row.others = meters.measure(output->scored.pictures, *scorer.setup());
                run.sink.add(std::move(output->row), session.pairer().is_confirmed());
            }
        } else if (const auto* needs = std::get_if<Session::Needs>(&step)) {
            Feed& feed = feeds[needs->input];
            pace = feed.is_ready() ? S2VK_PACE_NORMAL : S2VK_PACE_WAIT;
            if (pace == S2VK_PACE_NORMAL) {
                feed.serve(session, needs->input, faults);
            }
        } else {
            return {session.pairer().tallies(), std::move(faults)};
        }
    }
}

} // namespace s2vk
