#include "decode/filter_graph.hpp"

#include <cmath>
#include <format>

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/display.h>
#include <libavutil/intreadwrite.h>
}

namespace s2vk {
namespace {

using AvPads = std::unique_ptr<AVFilterInOut, AvDeleter<avfilter_inout_free>>;

std::string cropping_filter(const AVCodecParameters& codec) {
    const AVPacketSideData* crop = av_packet_side_data_get(
        codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_FRAME_CROPPING);
    if (crop == nullptr || crop->size < 4 * sizeof(uint32_t)) {
        return {};
    }
    const auto edge = [crop](size_t index) { return uint64_t{AV_RL32(crop->data + 4 * index)}; };
    return std::format("crop=iw-{}:ih-{}:{}:{}", edge(2) + edge(3), edge(0) + edge(1), edge(2),
                       edge(0));
}

std::string turning_filter(const AVFrame& frame) {
    const AVFrameSideData* side_data = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (side_data == nullptr || side_data->size < 9 * sizeof(int32_t)) {
        return {};
    }
    const auto* matrix = reinterpret_cast<const int32_t*>(side_data->data);
    const double angle = av_display_rotation_get(matrix);
    const bool is_mirrored = int64_t{matrix[0]} * matrix[4] < int64_t{matrix[1]} * matrix[3];
    switch (const int clockwise =
                std::isnan(angle) ? 0 : static_cast<int>(360 - std::lround(angle)) % 360) {
    case 0:
        return is_mirrored ? "vflip" : "";
    case 90:
        return is_mirrored ? "transpose=cclock_flip" : "transpose=clock";
    case 180:
        return is_mirrored ? "hflip" : "hflip,vflip";
    case 270:
        return is_mirrored ? "transpose=clock_flip" : "transpose=cclock";
    default:
        return std::format("rotate={}*PI/180", clockwise);
    }
}

} // namespace

FilterGraph::FilterGraph(std::initializer_list<std::string> descriptions, const AVFrame& example,
                         AVRational time_base, AVRational frame_rate)
    : graph_(allocated(avfilter_graph_alloc())), format_(format_of(example)) {
    take_av_error();
    const std::string format = std::format(
        "video_size={}x{}:pix_fmt={}:colorspace={}:range={}:alpha_mode={}:pixel_aspect={}/"
        "{}:time_base={}/{}:frame_rate={}/{}",
        example.width, example.height, example.format, static_cast<int>(example.colorspace),
        static_cast<int>(example.color_range), static_cast<int>(example.alpha_mode),
        example.sample_aspect_ratio.num, std::max(example.sample_aspect_ratio.den, 1),
        time_base.num, time_base.den, frame_rate.num, std::max(frame_rate.den, 1));
    av_check(avfilter_graph_create_filter(&source_, avfilter_get_by_name("buffer"), "in",
                                          format.c_str(), nullptr, graph_.get()));
    av_check(avfilter_graph_create_filter(&sink_, avfilter_get_by_name("buffersink"), "out",
                                          nullptr, nullptr, graph_.get()));

    AVFilterContext* last = source_;
    int last_pad = 0;
    for (const std::string& description : descriptions) {
        if (description.empty()) {
            continue;
        }
        AVFilterInOut* inputs = nullptr;
        AVFilterInOut* outputs = nullptr;
        av_check(avfilter_graph_parse2(graph_.get(), description.c_str(), &inputs, &outputs));
        const AvPads input(inputs);
        const AvPads output(outputs);
        if (!input || !output || input->next != nullptr || output->next != nullptr) {
            throw InputFault("the filters '" + description +
                             "' must have one input and one output");
        }
        av_check(avfilter_link(last, last_pad, input->filter_ctx, input->pad_idx));
        last = output->filter_ctx;
        last_pad = output->pad_idx;
    }
    av_check(avfilter_link(last, last_pad, sink_, 0));
    av_check(avfilter_graph_config(graph_.get(), nullptr));
}

std::array<int, 5> FilterGraph::format_of(const AVFrame& frame) {
    return {frame.width, frame.height, frame.format, frame.colorspace, frame.color_range};
}

bool FilterGraph::takes(const AVFrame& frame) const {
    return format_of(frame) == format_;
}

void FilterGraph::push(const AVFrame* frame) {
    const int status = av_buffersrc_write_frame(source_, frame);
    av_check(status == AVERROR_EOF ? 0 : status); // as after a trim
}

AvFrame FilterGraph::pull() {
    AvFrame frame = new_frame();
    const int status = av_buffersink_get_frame(sink_, frame.get());
    if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
        return nullptr;
    }
    av_check(status);
    return frame;
}

AVRational FilterGraph::time_base() const {
    return av_buffersink_get_time_base(sink_);
}

AVRational FilterGraph::frame_rate() const {
    return av_buffersink_get_frame_rate(sink_);
}

AvFrame filtered(const AVFrame& frame, const std::string& description) {
    FilterGraph graph({description}, frame, {1, 1}, {});
    graph.push(&frame);
    graph.push(nullptr);
    return AvFrame(allocated(graph.pull().release()));
}

std::string FrameShaper::presentation(const AVFrame& frame) const {
    const std::string crop = cropping_filter(*input_.stream.codec);
    const std::string turn = turning_filter(frame);
    return crop + (crop.empty() || turn.empty() ? "" : ",") + turn;
}

DecodedFrame FrameShaper::shaped(AvFrame frame) {
    S2vkTiming timing = input_.stream.timing(frame->pts, frame->duration);
    if (graph_) {
        timing.time_base = {graph_->time_base().num, graph_->time_base().den};
        timing.frame_rate = {graph_->frame_rate().num, graph_->frame_rate().den};
    }
    if (std::exchange(is_restarted_, false) && !input_.reading.filter.empty()) {
        timing.continuity = S2VK_RESTARTED;
    }
    return make_decoded(std::move(frame), input_.tags, timing);
}

std::optional<DecodedFrame> FrameShaper::next(const std::function<AvFrame()>& source) {
    while (true) {
        if (AvFrame frame = graph_ ? graph_->pull() : nullptr) {
            return shaped(std::move(frame));
        }
        if (is_ending_ && !waiting_) {
            return std::nullopt;
        }
        if (std::exchange(is_ending_, false)) {
            graph_.reset();
            is_restarted_ = true;
        }
        AvFrame frame = waiting_ ? std::move(waiting_) : source();
        if (!frame ||
            (graph_ && (!graph_->takes(*frame) || presentation(*frame) != presentation_))) {
            if (graph_) {
                graph_->push(nullptr);
            }
            waiting_ = std::move(frame);
            is_ending_ = true;
            continue;
        }
        if (!graph_) {
            presentation_ = presentation(*frame);
            if (presentation_.empty() && input_.reading.filter.empty()) {
                return shaped(std::move(frame));
            }
            graph_.emplace(std::initializer_list<std::string>{presentation_, input_.reading.filter},
                           *frame, input_.stream.time_base, input_.stream.frame_rate);
        }
        graph_->push(frame.get());
    }
}

} // namespace s2vk
