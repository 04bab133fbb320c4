#pragma once

#include "decode/input.hpp"
#include "encoding/recipe.hpp"
#include "scoring/request.hpp"

namespace s2vk {

/// A clip to be encoded, which ffmpeg is to read as the scoring reads it.
struct Footage {
    /// Reads it as `request` reads a reference. Throws if it cannot be read more than once.
    Footage(const std::string& name, const ScoreRequest& request);

    /// ffmpeg's options to open it.
    [[nodiscard]] Words input_options() const;

    /// Those that give an output its video, frame for frame, encoded by `encoder`. `last_filter`
    /// comes after --ref-vf and the encoder's own filters.
    [[nodiscard]] Words video_options(const Words& encoder, const std::string& last_filter) const;

    Input input;
    int height = 0; ///< As it is shown.
    int64_t frames = 0;
    bool is_steady = true;
};

/// Keeps ffmpeg from taking a file's name for an option or a protocol.
std::string ffmpeg_name(const std::string& name);

} // namespace s2vk
