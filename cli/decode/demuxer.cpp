#include "decode/demuxer.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>

#include "base/scope_exit.hpp"
#include "interruption.hpp"

namespace s2vk {
namespace {

bool is_stated(AVRational rate) {
    return rate.num > 0 && rate.den > 0;
}

const AVInputFormat* named_format(const Options& options) {
    const auto name = options.find("format");
    if (name == options.end()) {
        return nullptr;
    }
    const AVInputFormat* format = av_find_input_format(name->second.c_str());
    if (format == nullptr) {
        throw InputFault("FFmpeg has no format '" + name->second + "'");
    }
    return format;
}

} // namespace

bool is_url(const std::string& name) {
    std::error_code absent;
    return name.find("://") != std::string::npos && !std::filesystem::exists(name, absent);
}

S2vkTiming VideoStream::timing(int64_t pts, int64_t duration) const {
    return {pts,
            duration,
            {time_base.num, time_base.den},
            {frame_rate.num, frame_rate.den},
            may_jump ? S2VK_MAY_JUMP : S2VK_CONTINUOUS};
}

Demuxer::Demuxer(const std::string& name, const Options& options) : is_url_(is_url(name)) {
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(name, absent);
    const AVIOInterruptCB interrupt{is_stopped, this};
    const AVInputFormat* format = named_format(options);

    AVDictionary* settings = nullptr;
    const ScopeExit free_settings([&] { av_dict_free(&settings); });
    if (std::filesystem::exists(status)) { // then a "%d" in its name is no pattern
        av_dict_set(&settings, "pattern_type", "none", 0);
    }
    if (name == "-" || std::filesystem::is_other(status)) {
        pipe_.emplace(name, interrupt);
        av_dict_set_int(&settings, "analyzeduration", AV_TIME_BASE / 2, 0);
    }
    for (const auto& [key, value] : options) {
        av_dict_set(&settings, key.c_str(), value.c_str(), 0);
    }

    AVFormatContext* context = allocated(avformat_alloc_context());
    context->interrupt_callback = interrupt;
    context->pb = pipe_ ? pipe_->context() : nullptr;
    context->opaque = this;
    default_open_ = std::exchange(context->io_open, open_part);
    take_av_error();
    // The prefix keeps a colon in a name from making a protocol.
    av_check(avformat_open_input(&context, (is_url_ ? name : "file:" + name).c_str(), format,
                                 &settings));
    context_.reset(context);
    for (const auto& [key, value] : options) {
        if (key != "format" && av_dict_get(settings, key.c_str(), nullptr, 0) != nullptr) {
            throw InputFault("its format has no option '" + key + "'");
        }
    }
    av_check(avformat_find_stream_info(context, nullptr));
}

int Demuxer::is_stopped(void* self) {
    return static_cast<int>(static_cast<Demuxer*>(self)->stop_.stop_requested() ||
                            interruption() != 0);
}

// The readers of playlists pass over a segment that they cannot get.
int Demuxer::open_part(AVFormatContext* context, AVIOContext** part, const char* url, int flags,
                       AVDictionary** options) {
    auto& self = *static_cast<Demuxer*>(context->opaque);
    const int status = self.default_open_(context, part, url, flags, options);
    if (status < 0 && self.context_ && self.is_format("hls")) {
        self.missing_part_ = url;
    }
    return status;
}

bool Demuxer::is_format(std::string_view name) const {
    return std::string_view(context_->iformat->name).starts_with(name);
}

bool Demuxer::is_live() const {
    const bool is_broadcast = context_->pb == nullptr || context_->pb->seekable == 0;
    return pipe_ || (is_url_ && context_->duration <= 0 &&
                     (is_broadcast || is_format("hls") || is_format("dash")));
}

std::vector<int> Demuxer::video_streams() const {
    constexpr int illustration = AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS;
    std::vector<int> indices;
    for (const AVStream* stream : std::span(context_->streams, context_->nb_streams)) {
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            (stream->disposition & illustration) == 0) {
            indices.push_back(stream->index);
        }
    }
    return indices;
}

std::vector<int> Demuxer::streams(const std::string& specifier) const {
    std::vector<int> indices = video_streams();
    if (indices.empty()) {
        throw InputFault("it has no video stream");
    }
    if (!specifier.empty()) {
        std::erase_if(indices, [&](int index) {
            return av_check(avformat_match_stream_specifier(
                       context_.get(), context_->streams[index], specifier.c_str())) == 0;
        });
        if (indices.empty()) {
            throw InputFault("no video stream matches '" + specifier + "'");
        }
    } else if (!is_format("hls") && !is_format("dash")) {
        const auto is_grid = [](const AVStreamGroup* group) {
            return group->type == AV_STREAM_GROUP_PARAMS_TILE_GRID;
        };
        if (std::ranges::any_of(std::span(context_->stream_groups, context_->nb_stream_groups),
                                is_grid)) {
            throw InputFault("it is made of tiles, which are joined only where all inputs are "
                             "stills and no option is for video");
        }
        // An animation has its poster as a stream of one frame.
        return {std::ranges::max(indices, {}, [&](int index) {
            const AVStream& stream = *context_->streams[index];
            return std::pair(stream.nb_frames != 1,
                             (stream.disposition & AV_DISPOSITION_DEFAULT) != 0);
        })};
    }
    return indices;
}

VideoStream Demuxer::describe(int index) const {
    AVStream* source = context_->streams[index];
    const AVRational rate = av_guess_frame_rate(context_.get(), source, nullptr);
    VideoStream stream{
        .index = index,
        .codec = {allocated(avcodec_parameters_alloc()), AvDeleter<avcodec_parameters_free>()},
        .time_base = source->time_base,
        .frame_rate = rate,
        .mean_rate = is_stated(source->avg_frame_rate) ? source->avg_frame_rate : rate,
        .aspect = source->sample_aspect_ratio,
        .may_jump = (context_->iformat->flags & AVFMT_TS_DISCONT) != 0,
        .likely_frames = source->nb_frames};
    av_check(avcodec_parameters_copy(stream.codec.get(), source->codecpar));

    const int64_t pixels = int64_t{stream.codec->width} * stream.codec->height;
    if (stream.likely_frames > 0 || is_live()) {
        return stream;
    }
    if (context_->duration > 0 && is_stated(stream.mean_rate)) {
        stream.likely_frames =
            av_rescale_q(context_->duration, {1, AV_TIME_BASE}, av_inv_q(stream.mean_rate));
    } else if (std::string_view(context_->iformat->name).ends_with("_pipe")) { // one picture
        stream.likely_frames = 1;
    } else if (context_->pb != nullptr && pixels > 0) {
        constexpr int pixels_per_byte = 100;
        stream.likely_frames =
            std::max<int64_t>(avio_size(context_->pb) * pixels_per_byte / pixels, 0);
    }
    return stream;
}

void Demuxer::select(int index) {
    selected_ = index;
    for (AVStream* stream : std::span(context_->streams, context_->nb_streams)) {
        stream->discard = stream->index == index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
}

void Demuxer::check_end() const {
    AVIOContext* file = context_->pb;
    if (file != nullptr && file->error != AVERROR_EOF) {
        av_check(file->error);
    }
    if (is_format("yuv4mpegpipe") && packets_end_ > 0 && avio_tell(file) > packets_end_) {
        throw InputFault("it ends in the middle of a frame");
    }
}

AvPacket Demuxer::read(const std::stop_token& stop) {
    stop_ = stop;
    AvPacket packet(allocated(av_packet_alloc()));
    do {
        av_packet_unref(packet.get());
        take_av_error();
        const int status = av_read_frame(context_.get(), packet.get());
        throw_if_interrupted();
        if (!missing_part_.empty()) {
            throw InputFault("its segment '" + missing_part_ + "' cannot be read");
        }
        // Matroska's reader passes over damage, and tells only its log.
        if (const std::string said = is_format("matroska") ? take_av_error() : ""; !said.empty()) {
            throw InputFault(said);
        }
        if (status == AVERROR_EOF) {
            check_end();
            return nullptr;
        }
        av_check(status);
    } while (packet->stream_index != selected_);

    // A transport stream flags a sound packet wherever two files were joined.
    if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0 &&
        (context_->iformat->flags & AVFMT_TS_DISCONT) == 0) {
        throw InputFault("it ends in the middle of a frame");
    }
    packets_end_ = packet->pos + packet->size;
    return packet;
}

} // namespace s2vk
