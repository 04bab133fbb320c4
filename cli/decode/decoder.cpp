#include "decode/decoder.hpp"

#include "decode/planar.hpp"

namespace s2vk {
namespace {

std::pair<const AVCodec*, AVPixelFormat> find_hardware_decoder(AVCodecID id, AVHWDeviceType type) {
    void* position = nullptr;
    while (const AVCodec* codec = av_codec_iterate(&position)) {
        for (int index = 0; codec->id == id && av_codec_is_decoder(codec) != 0; ++index) {
            const AVCodecHWConfig* config = avcodec_get_hw_config(codec, index);
            if (config == nullptr) {
                break;
            }
            if (config->device_type == type && codec->wrapper_name == nullptr) {
                return {codec, config->pix_fmt};
            }
        }
    }
    throw InputFault("this FFmpeg cannot decode it there");
}

// FFmpeg's own choice would fall back to software, on one thread.
AVPixelFormat choose_hardware_format(AVCodecContext* context, const AVPixelFormat* offered) {
    const AVPixelFormat wanted = *static_cast<AVPixelFormat*>(context->opaque);
    while (*offered != wanted && *offered != AV_PIX_FMT_NONE) {
        ++offered;
    }
    return *offered;
}

} // namespace

Decoder::Decoder(const Input& input, int threads) : input_(input) {
    const AVCodecID id = input.stream.codec->codec_id;
    const AVCodec* codec = avcodec_find_decoder(id);
    if (codec == nullptr) {
        throw InputFault(std::string("this FFmpeg has no decoder for ") + avcodec_get_name(id));
    }
    open(codec, threads);
}

Decoder::Decoder(const Input& input, const Accelerator& accelerator)
    : input_(input), lane_(accelerator.open_lane()) {
    const auto [codec, format] =
        find_hardware_decoder(input.stream.codec->codec_id,
                              reinterpret_cast<AVHWDeviceContext*>(lane_->device()->data)->type);
    hardware_format_ = format;
    // They queue frames in the engine, so that it works on while one is downloaded.
    constexpr int threads = 3;
    open(codec, threads);
}

void Decoder::open(const AVCodec* codec, int threads) {
    context_.reset(allocated(avcodec_alloc_context3(codec)));
    av_check(avcodec_parameters_to_context(context_.get(), input_.stream.codec.get()));
    context_->pkt_timebase = input_.stream.time_base;
    context_->thread_count = threads;
    context_->flags |= AV_CODEC_FLAG_COPY_OPAQUE | AV_CODEC_FLAG_UNALIGNED;
    // These would drop a damaged picture without a word. Others flag it.
    if (codec->id == AV_CODEC_ID_HEVC || codec->id == AV_CODEC_ID_FFV1) {
        context_->err_recognition |= AV_EF_EXPLODE;
    }
    if (lane_ || !input_.reading.film_grain) {
        context_->export_side_data |= AV_CODEC_EXPORT_DATA_FILM_GRAIN;
    }
    if (lane_) {
        context_->hw_device_ctx = allocated(av_buffer_ref(lane_->device()));
        context_->opaque = &hardware_format_;
        context_->get_format = choose_hardware_format;
        // It spares a copy, and is safe where a frame is let go before the next is asked for.
        context_->hwaccel_flags |= AV_HWACCEL_FLAG_UNSAFE_OUTPUT;
    }
    av_check(avcodec_open2(context_.get(), codec, nullptr));
}

AvFrame Decoder::next(const Feed& feed) {
    is_fresh_ = false;
    AvFrame frame = new_frame();
    int status = 0;
    while ((status = avcodec_receive_frame(context_.get(), frame.get())) == AVERROR(EAGAIN)) {
        const AVPacket* packet = feed();
        // An empty packet stands for a dropped frame, and would end the stream.
        if (packet == nullptr || packet->size > 0) {
            av_check(avcodec_send_packet(context_.get(), packet));
        }
    }
    if (status == AVERROR_EOF) {
        return nullptr;
    }
    av_check(status);
    return frame;
}

AvFrame Decoder::accept(AvFrame frame) {
    if (frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
        throw InputFault("a frame is damaged");
    }
    frame->pts = frame->best_effort_timestamp;
    if (input_.stream.aspect.num > 0) {
        frame->sample_aspect_ratio = input_.stream.aspect;
    }
    if (!lane_) {
        return frame;
    }
    if (input_.reading.film_grain &&
        av_frame_get_side_data(frame.get(), AV_FRAME_DATA_FILM_GRAIN_PARAMS) != nullptr) {
        throw InputFault("hardware need not give the same film grain");
    }
    return planar_copy(*frame, lane_->download(*frame), context_->sw_pix_fmt);
}

void Decoder::restart() {
    if (!std::exchange(is_fresh_, true)) {
        avcodec_flush_buffers(context_.get());
    }
}

} // namespace s2vk
