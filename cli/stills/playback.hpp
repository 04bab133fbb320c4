#pragma once

#include "session/session.hpp"
#include "stills/options.hpp"
#include "stills/still_file.hpp"

namespace s2vk {

/// A file's pictures as a session takes them, one after another and with their times.
class Playback {
public:
    /// Reads the first picture. A copy of a still's playback shares it.
    Playback(const std::filesystem::path& path, int threads);

    [[nodiscard]] bool is_animated() const { return file_ != nullptr; }

    /// Until it is played.
    [[nodiscard]] const Still& first() const { return *next_; }

    /// The alpha of a still is left out of its format.
    void ignore_alpha() { ignores_alpha_ = true; }

    /// Pushes the next picture, or ends the input.
    void play(Session& session, int input, const ColorOverrides& overrides);

    /// Of the pictures so far.
    [[nodiscard]] double seconds() const;

private:
    std::shared_ptr<StillFile> file_; ///< Kept only for an animation.
    std::shared_ptr<Still> next_;
    bool ignores_alpha_ = false;
    pairing::Micros time_ = 0;
};

/// Scores the inputs, of which the reference is the last, and gives `take` each row.
/// A refusal is worded with the input's name from `names`.
std::vector<pairing::Tally> play_all(std::span<Playback> inputs, std::span<const std::string> names,
                                     const StillOptions& options, Scorer& scorer,
                                     const std::function<void(const Session::Output&)>& take);

} // namespace s2vk
