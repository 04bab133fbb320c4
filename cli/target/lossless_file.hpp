#pragma once

#include "decode/filter_graph.hpp"

namespace s2vk {

/// Writes frames to a Matroska file as they are, with their colour tags. Later frames get the size
/// and format of the first. Failures are InputFaults.
class LosslessFile {
public:
    LosslessFile(std::string path, AVRational frame_rate)
        : path_(std::move(path)), frame_rate_(frame_rate) {}

    void add(const AVFrame& frame);

    /// Needs a frame.
    void finish();

private:
    struct Closer {
        void operator()(AVFormatContext* file) const;
    };

    [[nodiscard]] AvFrame conformed(const AVFrame& frame);
    void open(const AVFrame& first);
    void encode(const AVFrame* frame);

    std::string path_;
    AVRational frame_rate_;
    std::optional<FilterGraph> converter_;
    AvCodec encoder_;
    std::unique_ptr<AVFormatContext, Closer> file_;
    int64_t frames_ = 0;
};

} // namespace s2vk
