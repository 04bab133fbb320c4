#pragma once

#include <string>
#include <vector>

#include "ffmpeg/commands.hpp"
#include "scoring/segments.hpp"

namespace s2vk {

struct EncodeFile {
    std::string name;
    std::string group;
};

struct Shard {
    int index = 0; // from 0
    int count = 1;
};

/// What the user asked to have scored, and how.
struct ScoreRequest {
    std::string reference;
    std::vector<EncodeFile> encodes;

    Pairing pairing;
    int subsample = 1;
    FilterOptions overrides;     // of colour tags
    FilterOptions other_options; // passed to the filter as they are
    std::vector<std::string> devices;
    int threads = 0;

    bool vulkan_decoding = false;
    int jobs = 0; // 0: as many as help
    Shard shard;
    bool verbose = false;
};

} // namespace s2vk
