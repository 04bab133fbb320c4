#include "decode/video_reader.hpp"

namespace s2vk {

VideoReader::VideoReader(const Input& input, std::unique_ptr<Demuxer> demuxer, int threads)
    : demuxer_(std::move(demuxer)), decoder_(input, threads), shaper_(input) {}

const AVPacket* VideoReader::next_packet(const std::stop_token& stop) {
    try {
        packet_ = demuxer_->read(stop);
    } catch (const InputFault& fault) {
        fault_ = fault.what();
        return nullptr;
    }
    if (packet_ && !starts_midway_.has_value()) {
        starts_midway_ = (packet_->flags & AV_PKT_FLAG_KEY) == 0;
    }
    return packet_.get();
}

AvFrame VideoReader::next_frame(const std::stop_token& stop) {
    while (!is_damaged_) {
        try {
            AvFrame frame = decoder_.next([&] { return next_packet(stop); });
            frame = frame ? decoder_.accept(std::move(frame)) : nullptr;
            has_frames_ = true;
            return frame;
        } catch (const InputFault& fault) {
            // A capture of a broadcast opens with frames that need what came before it.
            is_damaged_ = has_frames_ || !packet_ || starts_midway_ != true;
            fault_ = is_damaged_ && fault_.empty() ? fault.what() : fault_;
        }
    }
    return nullptr;
}

std::optional<DecodedFrame> VideoReader::next(const std::stop_token& stop) {
    std::optional<DecodedFrame> frame = shaper_.next([&] { return next_frame(stop); });
    if (!frame && !fault_.empty()) {
        throw InputFault(fault_);
    }
    return frame;
}

} // namespace s2vk
