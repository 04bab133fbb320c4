#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ffmpeg/process.hpp"

namespace s2vk {

/// How much of a file to read.
enum class Probe {
    header,
    packets, // its bitrate too
    timeline // and the time of every frame
};

struct Keyframe {
    double time = 0;
    double decoding_time = 0;
};

/// What ffprobe says of a file's first video stream.
struct VideoFile {
    std::string name;     // as the user gave it
    bool is_pipe = false; // it can be read only once, so nothing else is known
    std::string container;
    int64_t size = 0;

    int64_t packets = 0;
    int64_t video_bytes = 0;
    double duration = 0; // 0 for a picture

    std::vector<double> times; // of each frame, in seconds of the stream's own clock
    std::vector<Keyframe> keyframes;
    std::string timeline_fault; // why there are no times

    /// The end of ffmpeg's arguments for this input. With `frame` and -copyts, decoding starts at
    /// or before that frame.
    [[nodiscard]] Arguments input_arguments(int64_t frame = 0) const;
};

struct ProbeRequest {
    std::string name;
    Probe depth = Probe::header;
};

/// Reads the files side by side. Throws, naming the file, if one has no video that FFmpeg reads.
std::vector<VideoFile> probe(const std::vector<ProbeRequest>& requests);

} // namespace s2vk
