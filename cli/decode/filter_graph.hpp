#pragma once

#include <optional>

#include "decode/input.hpp"

extern "C" {
#include <libavfilter/avfilter.h>
}

namespace s2vk {

/// FFmpeg filters for frames of one format.
class FilterGraph {
public:
    /// Each description has one input and one output, and feeds the next. Empty ones are left out.
    FilterGraph(std::initializer_list<std::string> descriptions, const AVFrame& example,
                AVRational time_base, AVRational frame_rate);

    [[nodiscard]] bool takes(const AVFrame& frame) const;

    /// Null ends the input.
    void push(const AVFrame* frame);

    /// Null where more input is needed, and at the end.
    AvFrame pull();

    [[nodiscard]] AVRational time_base() const;
    [[nodiscard]] AVRational frame_rate() const;

private:
    static std::array<int, 5> format_of(const AVFrame& frame);

    std::unique_ptr<AVFilterGraph, AvDeleter<avfilter_graph_free>> graph_;
    std::array<int, 5> format_;
    AVFilterContext* source_ = nullptr;
    AVFilterContext* sink_ = nullptr;
};

/// The frame through filters that give one frame for each.
AvFrame filtered(const AVFrame& frame, const std::string& description);

/// Makes an input's frames what a player shows, cropped and turned as the file says, and then
/// applies the user's filters.
class FrameShaper {
public:
    explicit FrameShaper(const Input& input) : input_(input) {}

    /// Takes frames from `source`, whose last is null, until it has one to give.
    std::optional<DecodedFrame> next(const std::function<AvFrame()>& source);

private:
    [[nodiscard]] std::string presentation(const AVFrame& frame) const;
    DecodedFrame shaped(AvFrame frame);

    const Input& input_;
    std::optional<FilterGraph> graph_;
    std::string presentation_;
    AvFrame waiting_; ///< For the graph of the earlier format to empty.
    bool is_ending_ = false;
    bool is_restarted_ = false;
};

} // namespace s2vk
