#include "target/other_streams.hpp"

#include <format>

namespace s2vk {
namespace {

const AVOutputFormat& container_of(const std::string& output) {
    const AVOutputFormat* container = av_guess_format(nullptr, output.c_str(), nullptr);
    if (container == nullptr || (container->flags & AVFMT_NOFILE) != 0 ||
        container->video_codec == AV_CODEC_ID_NONE) {
        throw std::runtime_error("'" + output +
                                 "' must be a single video file, with an extension "
                                 "such as .mkv, .mp4 or .webm");
    }
    return *container;
}

bool is_matroska(const AVOutputFormat& container) {
    return std::string_view(container.name) == "matroska";
}

std::string subtitle_codec(const AVOutputFormat& container, AVCodecID codec) {
    const AVCodecDescriptor* descriptor = avcodec_descriptor_get(codec);
    const bool is_text = descriptor != nullptr && (descriptor->props & AV_CODEC_PROP_TEXT_SUB) != 0;
    // Matroska takes more than it admits to.
    const bool fits = is_matroska(container)
                          ? codec != AV_CODEC_ID_MOV_TEXT
                          : avformat_query_codec(&container, codec, FF_COMPLIANCE_NORMAL) == 1;
    if (!is_text || fits) {
        return "copy";
    }
    // MP4 and QuickTime name no default.
    return container.subtitle_codec == AV_CODEC_ID_NONE
               ? "mov_text"
               : avcodec_get_name(container.subtitle_codec);
}

} // namespace

OtherStreams other_streams(const Footage& clip, const std::string& output) {
    const AVOutputFormat& container = container_of(output);
    OtherStreams others{.maps = {}, .codecs = {"-c:a", "copy", "-c:t", "copy"}, .left_out = {}};
    const std::unique_ptr<Demuxer> demuxer = clip.input.reopen();
    int subtitles = 0;
    for (const AVStream* stream : demuxer->all_streams()) {
        const AVMediaType type = stream->codecpar->codec_type;
        if (type == AVMEDIA_TYPE_SUBTITLE) {
            others.codecs.insert(others.codecs.end(),
                                 {std::format("-c:s:{}", subtitles++),
                                  subtitle_codec(container, stream->codecpar->codec_id)});
        }
        if (type == AVMEDIA_TYPE_AUDIO || type == AVMEDIA_TYPE_SUBTITLE ||
            (type == AVMEDIA_TYPE_ATTACHMENT && is_matroska(container))) {
            others.maps.insert(others.maps.end(), {"-map", std::format("0:{}", stream->index)});
        } else if (stream->index != clip.input.stream.index) {
            const char* kind = av_get_media_type_string(type);
            others.left_out.push_back(
                std::format("stream {} ({})", stream->index, kind != nullptr ? kind : "unknown"));
        }
    }
    return others;
}

} // namespace s2vk
