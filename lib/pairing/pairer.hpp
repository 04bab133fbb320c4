#pragma once

#include "pairing/clock.hpp"
#include "pairing/matcher.hpp"
#include "pairing/tally.hpp"

namespace s2vk::pairing {

struct Settings {
    int distorted_count = 1; ///< And so the number of the reference's input.
    S2vkSync sync = S2VK_SYNC_AUTO;
    int64_t offset = 0;
    int subsample = 1;
    bool shortest = false;
    S2vkSegment window{};
    /// Go on past the window until the pictures confirm the clock, lest an excerpt goes unnoticed.
    bool reads_on = false;
    std::vector<S2vkLandmarks> landmarks{}; ///< None, or for each input.
};

Clock make_clock(const Settings& settings, int input);

/// A reference frame and the frames that meet it.
struct Group {
    FramePtr reference; ///< Null where the frames pass without a score.
    std::vector<std::optional<Decision>> distorted;
    int64_t place = 0; ///< The furthest reference frame that these inputs have met.
};

/// The frames before the window lacked thumbnails, and those with one did not establish the clock.
class Unsettled : public std::runtime_error {
public:
    Unsettled() : std::runtime_error("the clock is not established where the segment starts") {}
};

/// Turns the inputs' frames into groups to score, in order, and counts what is left over. Each
/// distorted input is matched by itself. The result does not depend on the order of arrival.
class Pairer {
public:
    explicit Pairer(Settings settings);

    /// Numbers and times the input's next frame, which then goes to add().
    [[nodiscard]] FramePtr stamp(int input, const S2vkTiming& timing);
    void add(int input, FramePtr frame);
    void end(int input);

    struct Needs {
        int input;
    };
    struct Done {};
    using Step = std::variant<Group, Needs, Done>;

    /// With `hurries`, the first input's frames take the partners that are here. Throws a Refusal,
    /// or Unsettled.
    Step next(bool hurries = false);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Clock& clock(int input) const { return clocks_[input]; }
    [[nodiscard]] std::vector<Tally> tallies() const;

    /// Whether the window has an end, and the reference has come that far.
    [[nodiscard]] bool covers_window() const;

    /// Whether the pictures have confirmed the clock of every input that has frames left.
    [[nodiscard]] bool is_confirmed() const;

    /// What the pictures have added to an input's times, so far.
    [[nodiscard]] Micros shift(int input) const { return tracks_[input].matcher.shift(); }

private:
    struct Track {
        Matcher matcher;
        std::deque<FramePtr> skipped{}; ///< Of the first input, which passes them on.
        std::optional<Decision> decided{};
        int64_t furthest = 0;
        bool ended = false;
        bool stopped = false; ///< No more frames are wanted.
        Seam last{};
        Tally tally{};

        [[nodiscard]] bool has_frames() const;
        [[nodiscard]] bool is_live() const { return !stopped && (!ended || has_frames()); }
    };

    [[nodiscard]] int reference_input() const { return settings_.distorted_count; }
    [[nodiscard]] bool is_past_window(int64_t place) const;
    [[nodiscard]] bool is_in_window(int64_t place) const;
    [[nodiscard]] bool must_read_on(const Track& track) const;
    [[nodiscard]] Track* earliest_track(unsigned ignored);
    [[nodiscard]] int before_first_input() const;

    void retire_references(bool all);
    void reach(Track& track, int64_t place);
    void record(Track& track, Decision decision);
    std::optional<int> advance(Track& track, bool hurries);
    Group take_group(const Track& leader);
    Step finish();

    Settings settings_;
    std::vector<Clock> clocks_;
    std::vector<Track> tracks_;
    References references_;
};

} // namespace s2vk::pairing
