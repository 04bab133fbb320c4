#include "target/lossless_file.hpp"

#include <format>

namespace s2vk {
namespace {

/// FFV1 is several times slower, and takes any size.
const AVCodec& codec_for(const AVFrame& frame) {
    const AVCodec* codec = avcodec_find_encoder(
        (frame.width | frame.height) % 2 == 0 ? AV_CODEC_ID_FFVHUFF : AV_CODEC_ID_FFV1);
    av_check(codec == nullptr ? AVERROR_ENCODER_NOT_FOUND : 0);
    return *codec;
}

AVPixelFormat nearest_format(const AVFrame& frame) {
    const void* formats = nullptr;
    av_check(avcodec_get_supported_config(nullptr, &codec_for(frame), AV_CODEC_CONFIG_PIX_FORMAT, 0,
                                          &formats, nullptr));
    return avcodec_find_best_pix_fmt_of_list(static_cast<const AVPixelFormat*>(formats),
                                             static_cast<AVPixelFormat>(frame.format), 1, nullptr);
}

} // namespace

void LosslessFile::Closer::operator()(AVFormatContext* file) const {
    avio_closep(&file->pb);
    avformat_free_context(file);
}

AvFrame LosslessFile::conformed(const AVFrame& frame) {
    if (!converter_ || !converter_->takes(frame)) {
        const std::string filters =
            std::format("scale={}:{},format={}", encoder_ ? encoder_->width : frame.width,
                        encoder_ ? encoder_->height : frame.height,
                        av_get_pix_fmt_name(encoder_ ? encoder_->pix_fmt : nearest_format(frame)));
        converter_.emplace(std::initializer_list<std::string>{filters}, frame,
                           av_inv_q(frame_rate_), frame_rate_);
    }
    converter_->push(&frame);
    return AvFrame(allocated(converter_->pull().release()));
}

void LosslessFile::open(const AVFrame& first) {
    encoder_.reset(allocated(avcodec_alloc_context3(&codec_for(first))));
    AVCodecContext& encoder = *encoder_;
    encoder.width = first.width;
    encoder.height = first.height;
    encoder.pix_fmt = static_cast<AVPixelFormat>(first.format);
    encoder.sample_aspect_ratio = first.sample_aspect_ratio;
    encoder.colorspace = first.colorspace;
    encoder.color_range = first.color_range;
    encoder.color_trc = first.color_trc;
    encoder.color_primaries = first.color_primaries;
    encoder.chroma_sample_location = first.chroma_location;
    encoder.time_base = av_inv_q(frame_rate_);
    encoder.thread_count = 0;
    av_check(avcodec_open2(&encoder, nullptr, nullptr));

    AVFormatContext* file = nullptr;
    av_check(avformat_alloc_output_context2(&file, nullptr, "matroska", nullptr));
    file_.reset(file);
    AVStream& stream = *allocated(avformat_new_stream(file, nullptr));
    av_check(avcodec_parameters_from_context(stream.codecpar, &encoder));
    stream.sample_aspect_ratio = first.sample_aspect_ratio;
    stream.avg_frame_rate = frame_rate_;
    av_check(avio_open(&file->pb, ("file:" + path_).c_str(), AVIO_FLAG_WRITE));
    av_check(avformat_write_header(file, nullptr));
}

void LosslessFile::encode(const AVFrame* frame) {
    av_check(avcodec_send_frame(encoder_.get(), frame));
    const AvPacket packet(allocated(av_packet_alloc()));
    for (int status = 0;
         (status = avcodec_receive_packet(encoder_.get(), packet.get())) != AVERROR(EAGAIN) &&
         status != AVERROR_EOF;) {
        av_check(status);
        av_packet_rescale_ts(packet.get(), encoder_->time_base, file_->streams[0]->time_base);
        av_check(av_interleaved_write_frame(file_.get(), packet.get()));
    }
}

void LosslessFile::add(const AVFrame& frame) {
    const AvFrame ready = conformed(frame);
    ready->chroma_location = frame.chroma_location; // which the scaler forgets
    ready->pts = frames_++;
    ready->duration = 1;
    if (!encoder_) {
        open(*ready);
    }
    encode(ready.get());
}

void LosslessFile::finish() {
    encode(nullptr);
    av_check(av_write_trailer(file_.get()));
}

} // namespace s2vk
