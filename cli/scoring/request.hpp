#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decode/read_options.hpp"
#include "ssimulacra2_vk_session.h"

namespace s2vk {

struct EncodeFile {
    std::string name;
    std::string group;
};

struct Shard {
    int index = 0; // from 0
    int count = 1;
};

/// A frame's number, or its time in microseconds.
struct Position {
    int64_t value = 0;
    bool is_time = false;
};

/// What the user asked to have scored, and how.
struct ScoreRequest {
    std::string reference;
    std::vector<EncodeFile> encodes;
    ReadOptions reference_reading;
    ReadOptions encode_reading;

    S2vkSync sync = S2VK_SYNC_AUTO;
    std::optional<Position> offset; // without one, an excerpt is aligned by its pictures
    std::optional<Position> start;
    std::optional<Position> end;
    int subsample = 1;
    S2vkAlign align = S2VK_ALIGN_AUTO;
    Options overrides;             // of colour tags
    std::vector<std::string> also; // FFmpeg's metrics

    S2vkSettings engine = s2vk_default_settings(); // but for these two
    std::vector<std::string> devices;
    std::string driver;

    std::string decoder = "auto";
    int jobs = 0; // 0: as many as help
    int gpu_jobs = 0;
    Shard shard;
    bool verbose = false;

    [[nodiscard]] bool names_hardware() const { return decoder != "auto" && decoder != "software"; }
};

} // namespace s2vk
