#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "scoring/request.hpp"

namespace s2vk {

/// An encoded picture and its original.
struct StillPair {
    std::filesystem::path reference;
    std::filesystem::path distorted;
    /// What it is summed up under: its folder as the user named it, with the extension where the
    /// folder has several of each picture. Empty for a file that was named by itself.
    std::string set;
    std::string group;
};

struct StillPairs {
    std::vector<StillPair> pairs; ///< Those of one reference are together.
    std::vector<std::string> notes;
    int64_t originals = 0; ///< Where the reference is a folder, its pictures.
};

/// Pairs a folder's pictures with the reference's of the same path, less the extension. Where the
/// reference is a file, it is every picture's.
StillPairs pair_by_name(const std::filesystem::path& reference,
                        std::span<const EncodeFile> encodes);

} // namespace s2vk
