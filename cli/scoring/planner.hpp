#pragma once

#include <span>

#include "decode/frame_index.hpp"
#include "pairing/pairer.hpp"

namespace s2vk {

/// A frame of a split run: where it is coded, and what has been learnt of it.
struct Slot {
    CodedFrame coded; ///< Without a GOP where the frame is not to be decoded.
    int64_t number = 0;

    // The Board guards these.
    bool is_seen = false;
    std::shared_ptr<const pairing::Thumbnail> thumbnail{};
    int64_t partner = -1; ///< The reference frame that it is being scored against.
    std::optional<S2vkScore> score{};
};

using SlotPtr = std::shared_ptr<Slot>;

/// A frame for each input, the reference last. Null where an input is absent.
using SlotPair = std::vector<SlotPtr>;

/// One worker's piece of work.
struct Segment {
    std::vector<std::vector<SlotPtr>> frames; ///< By input, in order.
    std::vector<SlotPair> pairs{};
    bool is_first_look = true; ///< Else the frames have been seen, and are only to be scored.
    int64_t length = 0;        ///< In reference frames that are decoded.
};

/// Cuts the inputs into segments near their key frames, and foretells the pairs by time. Pairing
/// itself happens later, in one place: a wrong guess here costs time, and changes no row.
class Planner {
public:
    Planner(std::span<Input> inputs, const pairing::Settings& settings, bool skips_ahead);

    /// An input's first frames. Call it before next().
    std::vector<CodedFrame> opening(size_t input, size_t count);

    /// A segment of about this length; nothing once all frames are in one.
    std::optional<Segment> next(int64_t length);

    /// The clock of this input is known to be shifted.
    void follow_shift(size_t input, pairing::Micros shift) { tracks_[input].shift = shift; }

    /// Whether the segments so far have all that the window should need.
    [[nodiscard]] bool is_past_window() const;

private:
    struct Timed {
        SlotPtr slot;
        pairing::FramePtr frame;
    };

    struct Track {
        FrameIndex index;
        pairing::Clock clock;
        std::deque<Timed> coming{};
        std::vector<SlotPtr> skipped{};
        pairing::Micros shift = 0;
    };

    /// A reference frame, and the frames of the other inputs that are due by then.
    struct Step {
        int64_t place = 0;
        std::vector<std::vector<SlotPtr>> frames;
        std::vector<SlotPair> pairs{};
        double waste = 0; ///< Frames of each input that a cut before this step decodes twice.
        int64_t bytes = 0;
        bool is_decoded = true;
    };

    const Timed* peek(size_t input, size_t ahead = 0);
    Timed take(size_t input, Step& step);
    void take_due_frames(size_t input, Step& step);
    bool has_steps(size_t count);
    size_t choose_cut(int64_t length);

    const pairing::Settings& settings_;
    int64_t first_decoded_;
    std::vector<Track> tracks_;
    pairing::References references_;
    std::deque<Step> steps_;
    int64_t next_place_ = 0;
    int64_t planned_place_ = 0;
};

} // namespace s2vk
