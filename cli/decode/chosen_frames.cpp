#include "decode/chosen_frames.hpp"

#include "decode/segment_decoder.hpp"
#include "decode/video_reader.hpp"

namespace s2vk {

void decode_chosen(const Input& input, std::span<const int64_t> numbers, bool seeks, int threads,
                   const std::function<void(DecodedFrame)>& take) {
    size_t taken = 0;
    try {
        if (seeks) {
            FrameIndex index(input, input.reopen(), /*allows_intra=*/true);
            SegmentDecoder decoder(input, threads);
            // A run of neighbours at a time, so that few packets are held.
            std::vector<CodedFrame> run;
            const auto decode_run = [&] {
                decoder.start(std::exchange(run, {}));
                for (; std::optional<DecodedFrame> frame = decoder.next(); ++taken) {
                    take(std::move(*frame));
                }
            };
            pick(
                numbers, [&] { return index.next(); },
                [&](CodedFrame frame) {
                    if (!run.empty() && frame.first_gop().number > run.back().gop->number + 1) {
                        decode_run();
                    }
                    run.push_back(std::move(frame));
                });
            decode_run();
            return;
        }
    } catch (const NeedsOnePass&) { // NOLINT(bugprone-empty-catch): counting always works
    }
    VideoReader reader(input, input.reopen(), threads);
    pick(numbers.subspan(taken), [&] { return reader.next(); }, take);
}

} // namespace s2vk
