#pragma once

#include "decode/input.hpp"
#include "pairing/frame.hpp"

/// What can be learnt of an input by reading it once more.
namespace s2vk {

struct PacketSurvey {
    int64_t frames = 0;
    int64_t bytes = 0;
    double seconds = 0;    ///< By the clock that pairs the frames; 0 for a picture.
    bool is_steady = true; ///< Each frame is on a tick of the nominal rate, and on its own.
};

/// Damage ends it.
PacketSurvey survey_packets(const Input& input, const std::stop_token& stop = {});

/// The number of the first frame at or after a time, counted from the input's first frame.
int64_t frame_at(const Input& input, pairing::Micros time);

/// A hash of a file's bytes: all of them up to 64 MB, and as many spread over a larger file.
std::string content_hash(const std::string& path);

} // namespace s2vk
