#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "decode/pipe_reader.hpp"
#include "decode/read_options.hpp"
#include "ssimulacra2_vk_session.h"

namespace s2vk {

/// What a container says of a video stream.
struct VideoStream {
    int index = 0;
    std::shared_ptr<AVCodecParameters> codec;
    AVRational time_base{};
    AVRational frame_rate{};
    AVRational mean_rate{};
    AVRational aspect{}; ///< Where it has one, it replaces the frames' own.
    bool may_jump = false;
    int64_t likely_frames = 0; ///< 0 where unknown.

    [[nodiscard]] S2vkTiming timing(int64_t pts, int64_t duration) const;
};

/// A file of that name comes first.
bool is_url(const std::string& name);

/// Reads the packets of one stream of a file, a pipe or a URL. Failures are InputFaults.
class Demuxer {
public:
    Demuxer(const std::string& name, const Options& options);
    Demuxer(const Demuxer&) = delete;
    Demuxer& operator=(const Demuxer&) = delete;

    /// It can be read only once.
    [[nodiscard]] bool is_live() const;

    [[nodiscard]] std::span<AVStream* const> all_streams() const {
        return {context_->streams, context_->nb_streams};
    }

    /// Those that are not covers or thumbnails.
    [[nodiscard]] std::vector<int> video_streams() const;

    /// The video streams that match; with no specifier, a ladder's rungs or a file's default
    /// stream.
    [[nodiscard]] std::vector<int> streams(const std::string& specifier) const;

    [[nodiscard]] VideoStream describe(int index) const;
    void select(int index);

    /// Null at the end. Throws where the file is cut off or damaged.
    AvPacket read(const std::stop_token& stop = {});

private:
    static int is_stopped(void* self);
    static int open_part(AVFormatContext* context, AVIOContext** part, const char* url, int flags,
                         AVDictionary** options);

    [[nodiscard]] bool is_format(std::string_view name) const;
    void check_end() const;

    std::stop_token stop_;
    std::optional<PipeReader> pipe_;
    bool is_url_;
    decltype(AVFormatContext::io_open) default_open_ = nullptr;
    std::string missing_part_; ///< A segment of a playlist that could not be opened.
    std::unique_ptr<AVFormatContext, AvDeleter<avformat_close_input>> context_;
    int selected_ = 0;
    int64_t packets_end_ = 0;
};

} // namespace s2vk
