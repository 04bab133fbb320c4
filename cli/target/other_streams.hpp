#pragma once

#include "encoding/footage.hpp"

namespace s2vk {

/// How a clip's audio, subtitles and fonts get into an output.
struct OtherStreams {
    Words maps;   ///< ffmpeg's options, to follow the video's.
    Words codecs; ///< To precede the user's, which may replace them.
    std::vector<std::string> left_out;
};

/// Text subtitles are converted where the container needs that, and the rest is copied. Throws
/// unless the output's name is that of a container of one file.
OtherStreams other_streams(const Footage& clip, const std::string& output);

} // namespace s2vk
