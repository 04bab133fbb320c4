#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "decode/read_options.hpp"
#include "pairing/tally.hpp"
#include "report/other_metrics.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk {

struct Record;

/// An input as its log describes it.
struct Source {
    std::string label;
    std::string path; // empty where the log does not name the file
    int64_t size = 0;
    std::string hash;
    ReadOptions reading;
    int width = 0;
    int height = 0;
    std::string matrix; // empty unless it is YUV
    std::string transfer;
    std::string primaries;
    std::string description;
    S2vkArea placement{}; // all zero unless it is cropped or padded

    /// "1920x1080".
    [[nodiscard]] std::string dimensions() const;
};

struct Sample {
    int64_t frame = 0;
    int64_t reference_frame = 0;
    double time = 0;
    double score = 0;
    OtherValues others{};
};

struct Encode {
    Source source;
    std::string group;        // the encoder, or empty
    double bitrate = NAN;     // kb/s of video
    double cpu_seconds = NAN; // of the encoding, where `sweep` or `target` did it
    double wall_seconds = NAN;
    pairing::Tally tally;
    int64_t uncovered = 0; // reference frames before its start and after its end
    S2vkArea area{};       // of the reference that was scored; all zero unless the log names one
    std::vector<Sample> samples; // in the reference's order; never empty

    [[nodiscard]] std::vector<double> scores() const;
    /// As FFmpeg pools it. NaN unless every frame has it.
    [[nodiscard]] double pooled(const OtherMetric& metric) const;
    [[nodiscard]] const Sample& worst() const;
};

/// Encodes of one reference whose scores can be compared.
struct Study {
    Source reference;
    std::vector<Encode> encodes;
    std::string anchor; // the group that BD-rates are against; if empty, the first
    Options options;    // those that decide what a score means
    std::string scored_on;
    bool is_complete = true;
    std::vector<std::string> caveats; // sentences on what the figures leave out

    /// Throws if the runs differ in their reference, mode or colour settings.
    static Study of(std::span<const Record> runs);
};

} // namespace s2vk
