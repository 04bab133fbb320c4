#pragma once

#include <future>
#include <mutex>

#include "scoring/run.hpp"
#include "session/inspector.hpp"

namespace s2vk {

/// The inspector of a split run, for any thread. Its pairs come in any order, so it keeps to the
/// placements that the inputs' first frames give, and throws NeedsOnePass where they may not hold.
class SharedInspector {
public:
    /// `first_frames` gives a picture of each input, and is called once they are needed.
    SharedInspector(const Run& run, std::function<Pictures()> first_frames);

    /// Those pictures with their placements. All others must have their formats.
    [[nodiscard]] const Pictures& examples() const { return opening_.get().examples; }

    /// Of the area that is scored.
    void draw_thumbnail(size_t input, const Picture& picture, S2vkThumbnail& thumbnail) const;

    void note_first_frames_are_not_partners() const;
    void look(Pictures& pictures);
    void finish();

private:
    struct Opening {
        Pictures examples;
        S2vkInputs formats{};
    };

    [[nodiscard]] Opening place(const Pictures& first_frames);

    RateRatios rate_ratios_{};
    std::mutex mutex_;
    Inspector inspector_;
    std::shared_future<Opening> opening_;
};

} // namespace s2vk
