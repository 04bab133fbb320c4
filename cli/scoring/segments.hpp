#pragma once

#include <span>

#include "ffmpeg/commands.hpp"
#include "ffmpeg/video_file.hpp"
#include "ssimulacra2_vk_log.h"

namespace s2vk {

/// Part `index` of `count`, from 0, of a file of `frames` reference frames.
S2vkSegment part_of(S2vkSegment whole, int64_t frames, int index, int count);

/// How the filter pairs frames.
struct Pairing {
    std::string sync = "auto";
    int64_t offset = 0;
};

/// Whether an encode is so much shorter than the reference that it could be an excerpt from beyond
/// the first of `count` segments, where no segment would notice that it is out of step.
bool could_hide_an_excerpt(std::span<const VideoFile> files, int count);

/// What one process needs to score a segment as a pass over the whole files would.
struct SegmentPlan {
    std::vector<int64_t> first_frames; // where each input starts, ahead of the segment
    FilterOptions options;
};

/// `files` have timelines and are in the filter's order: the reference is last.
SegmentPlan plan_segment(std::span<const VideoFile> files, const Pairing& pairing,
                         S2vkSegment segment);

} // namespace s2vk
