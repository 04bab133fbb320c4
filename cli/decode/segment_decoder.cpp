#include "decode/segment_decoder.hpp"

#include <algorithm>
#include <cstring>

#include "workload/picture_layout.hpp"

namespace s2vk {
namespace {

bool have_same_pixels(const DecodedFrame& first, const DecodedFrame& second) {
    const Picture& one = *first.picture;
    const Picture& other = *second.picture;
    if (!is_same_format(one.format, other.format)) {
        return false;
    }
    const auto row = [](const Picture& picture, size_t plane, int y) {
        return static_cast<const std::byte*>(picture.view.planes[plane]) +
               y * picture.view.strides[plane];
    };
    const PictureLayout layout(one.format);
    for (size_t plane = 0; plane < layout.planes.size(); ++plane) {
        for (int y = 0; y < layout.planes[plane].rows; ++y) {
            if (std::memcmp(row(one, plane, y), row(other, plane, y),
                            layout.planes[plane].row_bytes) != 0) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Opening::Opening(const Input& input, std::vector<CodedFrame> frames) : coded(std::move(frames)) {
    decoded = std::async(std::launch::async, [&input, wanted = coded] {
        SegmentDecoder decoder(input, static_cast<int>(wanted.size()));
        return decode_all(decoder, wanted);
    });
}

SegmentDecoder::SegmentDecoder(const Input& input, int threads)
    : input_(input), threads_(threads), shaper_(input) {}

void SegmentDecoder::try_hardware(const Accelerator& accelerator, const Opening& opening,
                                  Complaint on_failure) {
    on_failure_ = std::move(on_failure);
    try {
        in_hardware_ = std::make_unique<Decoder>(input_, accelerator);
    } catch (const InputFault& fault) {
        give_up_hardware(fault.what());
        return;
    }
    const bool is_alike = std::ranges::equal(decode_all(*this, opening.coded),
                                             opening.decoded.get(), have_same_pixels);
    if (!is_alike || opening.coded.front().gop->is_suspect) {
        give_up_hardware("its first frames do not prove the hardware exact");
    }
}

void SegmentDecoder::give_up_hardware(const std::string& cause) {
    in_hardware_.reset();
    stretch_end_ = 0;
    on_failure_(cause);
}

void SegmentDecoder::start(std::vector<CodedFrame> frames) {
    frames_ = std::move(frames);
    next_frame_ = stretch_end_ = 0;
}

bool SegmentDecoder::uses_hardware(const CodedFrame& frame) const {
    return in_hardware_ && !frame.gop->is_suspect;
}

void SegmentDecoder::start_stretch() {
    const CodedFrame& first = frames_[next_frame_];
    const bool in_hardware = uses_hardware(first);
    const Gop* gop = &first.first_gop();
    size_t queued = 0;
    packets_.clear();
    const auto queue_up_to = [&](size_t end) {
        for (; queued < end; ++queued) {
            packets_.push_back(gop->packets[queued].get());
        }
    };
    // The file's own start is right whatever kind of frame it is.
    awaited_key_ = gop->number > 0 ? gop->packets.front().get() : nullptr;
    last_given_ = nullptr;
    for (stretch_end_ = next_frame_; stretch_end_ < frames_.size(); ++stretch_end_) {
        const CodedFrame& frame = frames_[stretch_end_];
        const bool follows =
            frame.gop->number == gop->number + 1 && (frame.earlier_gop || frame.lead == 0);
        if ((frame.gop.get() != gop && !follows) || uses_hardware(frame) != in_hardware) {
            break;
        }
        if (follows) {
            queue_up_to(gop->packets.size());
            gop = frame.gop.get();
            queued = 0;
        }
        queue_up_to(frame.packet + 1);
    }

    if (!in_hardware && !in_software_) {
        in_software_ = std::make_unique<Decoder>(input_, threads_);
    }
    decoder_ = (in_hardware ? in_hardware_ : in_software_).get();
    decoder_->restart();
}

AvFrame SegmentDecoder::decode(const CodedFrame& wanted) {
    if (next_frame_ >= stretch_end_) {
        start_stretch();
    }
    const auto feed = [this] {
        const AVPacket* packet = packets_.empty() ? nullptr : packets_.front();
        packets_.erase(packets_.begin(), packets_.begin() + static_cast<int>(packet != nullptr));
        return packet;
    };
    while (true) {
        AvFrame frame;
        try {
            frame = decoder_->next(feed);
        } catch (const InputFault&) {
            // The frames shown before the key frame of an open GOP lack their references.
            if (awaited_key_ != nullptr && !packets_.empty() && !uses_hardware(wanted)) {
                continue;
            }
            throw;
        }
        if (!frame || (last_given_ != nullptr && frame->opaque == last_given_)) {
            throw InputFault("its frames are not those that its packets foretell");
        }
        if (frame->opaque == awaited_key_ && frame->pict_type == AV_PICTURE_TYPE_I) {
            awaited_key_ = nullptr;
        }
        if (frame->opaque != &wanted.own_packet()) {
            continue;
        }
        if (awaited_key_ != nullptr || frame->best_effort_timestamp != wanted.timing.pts) {
            throw InputFault("decoding cannot start at its key frames");
        }
        last_given_ = &wanted.own_packet();
        return decoder_->accept(std::move(frame));
    }
}

AvFrame SegmentDecoder::decode_or_fall_back(const CodedFrame& wanted) {
    try {
        return decode(wanted);
    } catch (const InputFault& fault) {
        if (!uses_hardware(wanted)) {
            throw NeedsOnePass(input_.quoted() + ": " + fault.what());
        }
        give_up_hardware(fault.what());
    }
    return decode_or_fall_back(wanted);
}

std::optional<DecodedFrame> SegmentDecoder::next() {
    if (next_frame_ == frames_.size()) {
        return std::nullopt;
    }
    return shaper_.next([this] {
        AvFrame frame = decode_or_fall_back(frames_.at(next_frame_));
        ++next_frame_;
        return frame;
    });
}

std::vector<DecodedFrame> decode_all(SegmentDecoder& decoder, std::vector<CodedFrame> frames) {
    std::vector<DecodedFrame> decoded;
    decoder.start(std::move(frames));
    while (std::optional<DecodedFrame> frame = decoder.next()) {
        decoded.push_back(std::move(*frame));
    }
    return decoded;
}

} // namespace s2vk
