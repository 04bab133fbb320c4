#pragma once

#include "scoring/request.hpp"

namespace s2vk {

/// How a request is spread over processes.
struct Spread {
    int jobs = 1;
    std::vector<std::string> devices; // taken in turn; with none, the filter chooses
};

/// Follows --jobs and --device, and otherwise goes by the machine and the video's length.
Spread choose_spread(const ScoreRequest& request, int64_t frames);

/// An ffmpeg command line for each job, which prints a JSONL log of its segment. `files` are in
/// the filter's order. Throws if the files must be split and cannot be.
std::vector<Arguments> job_commands(const ScoreRequest& request, std::span<const VideoFile> files,
                                    const Spread& spread);

/// Gives a job's decoders the GPU's decoding engines that follow the previous job's.
Arguments job_environment(const Spread& spread, size_t file_count, size_t job);

/// The part of the reference that the request's shard covers.
S2vkSegment shard_segment(const ScoreRequest& request, const VideoFile& reference);

} // namespace s2vk
