#pragma once

#include <functional>

#include "ffmpeg_support/programs.hpp"
#include "logs/record.hpp"

namespace s2vk::test {

/// A log of one 24 fps input, as the command would make it for a segment of 64×48 files.
Record made_up_record(const std::string& origin, S2vkSegment segment, int64_t frames,
                      const std::function<double(int64_t frame)>& score);

void save(const Record& run, const std::string& path);

/// Encodes a moving test pattern with x264, unless `options` say otherwise, and returns `path`.
std::string make_clip(const std::string& path, int frames, const Arguments& options);

/// Runs the command on the CPU back end.
Outcome score_on_cpu(const Arguments& arguments, const RunOptions& options = {});

} // namespace s2vk::test
