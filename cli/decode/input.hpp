#pragma once

#include "decode/demuxer.hpp"
#include "session/scorer.hpp"

namespace s2vk {

/// FFmpeg's values that replace a frame's colour tags; negative where the tag holds.
using TagOverrides = std::array<int, S2_TAG_COUNT>;

/// `overrides` has names from override_options.
TagOverrides parse_overrides(const Options& overrides, bool is_reference);

/// One video stream to be scored, and how to read it.
struct Input {
    std::string name; ///< As the user gave it.
    ReadOptions reading;
    TagOverrides tags{};
    VideoStream stream;
    int video_streams = 1; ///< In its file.
    bool is_rung = false;  ///< Others of those are scored too.
    bool is_live = false;
    std::unique_ptr<Demuxer> unread;

    /// Starts at the first packet. A live input has only one.
    [[nodiscard]] std::unique_ptr<Demuxer> take_demuxer();
    [[nodiscard]] std::unique_ptr<Demuxer> reopen() const;

    /// "'a.mp4'", or "stream 1 of 'master.m3u8'".
    [[nodiscard]] std::string quoted() const;
};

/// An input for each stream that Demuxer::streams() gives. Errors name the file.
std::vector<Input> open_inputs(const std::string& name, const ReadOptions& reading,
                               const TagOverrides& tags);

/// A frame in host memory, ready to be scored.
struct DecodedFrame {
    std::shared_ptr<AVFrame> frame;
    std::shared_ptr<Picture> picture;
    S2vkTiming timing{};
};

DecodedFrame make_decoded(AvFrame frame, const TagOverrides& tags, const S2vkTiming& timing);

} // namespace s2vk
