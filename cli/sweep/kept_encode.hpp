#pragma once

#include <filesystem>
#include <optional>

#include "encoding/ffmpeg_program.hpp"
#include "encoding/scratch_folder.hpp"

namespace s2vk {

/// A clip's folder in a study's. Its name follows from the clip's content and how that is read.
std::filesystem::path clip_folder(const std::filesystem::path& study, const Footage& clip);

/// One encode of a study, and its files: the video, its time and its log. Their names follow from
/// all that decides the encode, and each appears only once it is whole.
class KeptEncode {
public:
    /// `height` is 0 where the study has no heights.
    KeptEncode(const std::filesystem::path& clip_folder, const Footage& clip, const Recipe& recipe,
               const Setting& setting, int height);

    [[nodiscard]] std::string video() const { return path(".mkv"); }
    [[nodiscard]] std::string label() const;

    [[nodiscard]] bool is_encoded() const;

    /// Encodes one frame and keeps nothing, to find a mistake early.
    void rehearse(const FfmpegProgram& ffmpeg) const;
    [[nodiscard]] EncodeTime encode(const FfmpegProgram& ffmpeg) const;

    /// Its log, if that was scored by the same `rules`.
    [[nodiscard]] std::optional<Record> find_log(const Json& rules) const;

    /// Saves a run of this encode alone, and gives it as it is read back.
    [[nodiscard]] Record save_log(Record run, const Json& rules) const;

private:
    [[nodiscard]] std::string path(const char* extension) const;
    [[nodiscard]] Record read_log() const;
    /// Removes those that a killed run left.
    [[nodiscard]] ScratchFolder fresh_scratch() const;

    const Footage* clip_;
    std::filesystem::path stem_;
    Words encoder_options_;
    Words video_options_;
};

} // namespace s2vk
