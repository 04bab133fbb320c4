#pragma once

#include "decode/decoder.hpp"
#include "decode/filter_graph.hpp"

namespace s2vk {

/// Decodes an input in software, from its first frame to its last or to the first damage.
class VideoReader {
public:
    VideoReader(const Input& input, std::unique_ptr<Demuxer> demuxer, int threads);

    /// Damage is thrown as an InputFault, after the frames before it.
    std::optional<DecodedFrame> next(const std::stop_token& stop = {});

private:
    const AVPacket* next_packet(const std::stop_token& stop);
    AvFrame next_frame(const std::stop_token& stop);

    std::unique_ptr<Demuxer> demuxer_;
    Decoder decoder_;
    FrameShaper shaper_;
    AvPacket packet_;
    std::optional<bool> starts_midway_; ///< Its first packet is no key frame.
    bool has_frames_ = false;
    bool is_damaged_ = false;
    std::string fault_;
};

} // namespace s2vk
