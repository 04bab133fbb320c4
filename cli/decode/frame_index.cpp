#include "decode/frame_index.hpp"

#include <algorithm>

namespace s2vk {
namespace {

/// A whole GOP is held in memory.
constexpr size_t most_gop_packets = 2000;
constexpr int64_t most_gop_bytes = 400'000'000;

bool has_flag(const AVPacket& packet, int flag) {
    return (packet.flags & flag) != 0;
}

/// Each frame is one packet, and none is shown out of its turn.
bool is_intra(AVCodecID codec) {
    const AVCodecDescriptor* descriptor = avcodec_descriptor_get(codec);
    return codec == AV_CODEC_ID_FFV1 ||
           (descriptor != nullptr && (descriptor->props & AV_CODEC_PROP_INTRA_ONLY) != 0);
}

} // namespace

void FrameIndex::check(const Input& input, bool allows_intra) {
    // The standards of these fix every decoded bit, and each packet holds one shown frame.
    constexpr std::array codecs{AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP9,
                                AV_CODEC_ID_AV1};
    const AVCodecID codec = input.stream.codec->codec_id;
    if (input.is_live || !input.reading.filter.empty()) {
        throw NeedsOnePass(input.quoted() +
                           (input.is_live ? " can be read only once" : " is filtered"));
    }
    if (std::ranges::count(codecs, codec) == 0 && !(allows_intra && is_intra(codec))) {
        throw NeedsOnePass(input.quoted() + " is " + avcodec_get_name(codec));
    }
}

FrameIndex::FrameIndex(const Input& input, std::unique_ptr<Demuxer> demuxer, bool allows_intra)
    : input_(input), demuxer_(std::move(demuxer)) {
    check(input, allows_intra);
    next_key_ = read();
    if (!next_key_ || !has_flag(*next_key_, AV_PKT_FLAG_KEY)) {
        refuse("does not start with a key frame");
    }
}

void FrameIndex::refuse(const std::string& reason) const {
    throw NeedsOnePass(input_.quoted() + " " + reason);
}

AvPacket FrameIndex::read() {
    AvPacket packet;
    try {
        packet = demuxer_->read();
    } catch (const InputFault&) {
        refuse("is damaged");
    }
    if (packet && packet->pts == AV_NOPTS_VALUE) {
        refuse("has frames without timestamps");
    }
    if (packet &&
        av_packet_get_side_data(packet.get(), AV_PKT_DATA_NEW_EXTRADATA, nullptr) != nullptr) {
        refuse("changes its parameters mid-stream");
    }
    if (packet) {
        packet->opaque = packet.get();
    }
    return packet;
}

void FrameIndex::read_gop() {
    const auto gop = std::make_shared<Gop>();
    gop->number = last_gop_ ? last_gop_->number + 1 : 0;
    std::vector<CodedFrame> frames;
    int64_t bytes = 0;
    do {
        const AVPacket& packet = *gop->packets.emplace_back(std::move(next_key_));
        bytes += packet.size;
        gop->is_suspect = gop->is_suspect || has_flag(packet, AV_PKT_FLAG_CORRUPT);
        if (gop->packets.size() > most_gop_packets || bytes > most_gop_bytes) {
            refuse("has key frames too far apart");
        }
        if (!has_flag(packet, AV_PKT_FLAG_DISCARD)) { // by an edit list
            frames.push_back({gop, nullptr, gop->packets.size() - 1, 0,
                              input_.stream.timing(packet.pts, packet.duration)});
        }
        next_key_ = read();
    } while (next_key_ && !has_flag(*next_key_, AV_PKT_FLAG_KEY));
    // Nothing marks a transport stream that is cut off, but its last frame.
    gop->is_suspect = gop->is_suspect || (!next_key_ && input_.stream.may_jump);

    std::ranges::stable_sort(frames, {}, [](const CodedFrame& frame) { return frame.timing.pts; });
    for (CodedFrame& frame : frames) {
        frame.lead = static_cast<int>(&frame - frames.data());
        if (frame.timing.pts < gop->packets.front()->pts) {
            if (!last_gop_) {
                refuse("starts with frames that need earlier ones");
            }
            frame.earlier_gop = last_gop_;
            frame.lead += static_cast<int>(last_gop_->packets.size());
        }
        frames_.push_back(std::move(frame));
    }
    last_gop_ = gop;
}

const CodedFrame* FrameIndex::peek(size_t ahead) {
    while (ahead >= frames_.size() && next_key_) {
        read_gop();
    }
    return ahead < frames_.size() ? &frames_[ahead] : nullptr;
}

std::optional<CodedFrame> FrameIndex::next() {
    if (peek() == nullptr) {
        return std::nullopt;
    }
    CodedFrame frame = std::move(frames_.front());
    frames_.pop_front();
    return frame;
}

} // namespace s2vk
