#pragma once

#include <array>

#include "analysis/study.hpp"

namespace s2vk {

/// Of all of a report's pictures; they take a third more in the page.
inline constexpr size_t most_picture_bytes = 6'000'000;

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// One of an encode's worst frames. Each array is the reference, the encode and the heat map.
struct WorstFrame {
    size_t encode = 0;
    Sample sample;
    Box detail;                           // the part that loses most
    std::array<std::string, 3> overviews; // small JPEG files; empty where there are no pictures
    std::array<std::string, 3> details;   // PNG files, pixel for pixel
};

struct WorstFrames {
    std::vector<WorstFrame> frames;
    std::string fault; // why pictures are missing
};

/// Picks a few frames of each encode and decodes them again, to a few megabytes in all.
WorstFrames draw_worst_frames(const Study& study);

} // namespace s2vk
