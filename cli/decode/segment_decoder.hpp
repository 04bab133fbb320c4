#pragma once

#include <future>

#include "decode/decoder.hpp"
#include "decode/filter_graph.hpp"
#include "decode/frame_index.hpp"

namespace s2vk {

/// An input's first frames, as software decodes them.
struct Opening {
    Opening(const Input& input, std::vector<CodedFrame> frames);

    std::vector<CodedFrame> coded;
    std::shared_future<std::vector<DecodedFrame>> decoded;
};

/// Decodes chosen frames of an input, from the key frames before them.
class SegmentDecoder {
public:
    SegmentDecoder(const Input& input, int threads);

    using Complaint = std::function<void(const std::string& cause)>;

    /// Decodes in hardware from now on, if that gives the opening exactly, and for as long as it
    /// works. The accelerator must outlive this.
    void try_hardware(const Accelerator& accelerator, const Opening& opening, Complaint on_failure);
    [[nodiscard]] bool has_hardware() const { return in_hardware_ != nullptr; }

    /// The frames are in the order they are shown.
    void start(std::vector<CodedFrame> frames);

    /// Throws NeedsOnePass unless the frame comes out whole and as foretold.
    std::optional<DecodedFrame> next();

private:
    [[nodiscard]] bool uses_hardware(const CodedFrame& frame) const;
    void give_up_hardware(const std::string& cause);
    void start_stretch();
    AvFrame decode(const CodedFrame& wanted);
    AvFrame decode_or_fall_back(const CodedFrame& wanted);

    const Input& input_;
    int threads_;
    Complaint on_failure_;
    std::unique_ptr<Decoder> in_hardware_;
    std::unique_ptr<Decoder> in_software_;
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

std::vector<DecodedFrame> decode_all(SegmentDecoder& decoder, std::vector<CodedFrame> frames);

} // namespace s2vk
