#pragma once

#include <atomic>
#include <future>

#include "decode/decoder.hpp"
#include "decode/filter_graph.hpp"
#include "decode/frame_index.hpp"

namespace s2vk {

/// An accelerator's use for one input, which all of its decoders share.
struct HardwareTrust {
    const Accelerator& accelerator;
    std::shared_future<bool> matches_software{}; ///< On the input's first frames.
    std::atomic<bool> has_failed = false;
    std::function<void(const std::string& cause)> on_failure{};
};

/// Decodes chosen frames of an input, from the key frames before them.
class SegmentDecoder {
public:
    /// It decodes in hardware for as long as that works, if there is any, and else in software.
    SegmentDecoder(const Input& input, int threads, HardwareTrust* hardware = nullptr);

    /// The frames are in the order they are shown.
    void start(std::vector<CodedFrame> frames);

    /// Throws NeedsOnePass unless the frame comes out whole and as foretold.
    std::optional<DecodedFrame> next();

private:
    [[nodiscard]] bool uses_hardware(const CodedFrame& frame) const;
    void start_stretch();
    AvFrame decode(const CodedFrame& wanted);
    AvFrame decode_or_fall_back(const CodedFrame& wanted);

    const Input& input_;
    int threads_;
    HardwareTrust* hardware_;
    std::optional<Decoder> in_hardware_;
    std::optional<Decoder> in_software_;
    FrameShaper shaper_;

    std::vector<CodedFrame> frames_;
    size_t next_frame_ = 0;

    // A stretch is the frames that one decoder gives with no restart.
    Decoder* decoder_ = nullptr;
    size_t stretch_end_ = 0;
    std::deque<const AVPacket*> packets_;
    const AVPacket* awaited_key_ = nullptr;
    const AVPacket* last_given_ = nullptr;
};

/// Whether the hardware gives these frames exactly as `expected` has them.
bool hardware_matches(const Input& input, const Accelerator& accelerator,
                      std::vector<CodedFrame> frames, const std::shared_future<std::vector<DecodedFrame>>& expected);

std::vector<DecodedFrame> decode_all(SegmentDecoder& decoder, std::vector<CodedFrame> frames);

} // namespace s2vk
