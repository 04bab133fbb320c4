#pragma once

#include "pairing/pairer.hpp"
#include "report/row.hpp"
#include "session/inspector.hpp"

namespace s2vk {

/// A group's row, with each score from `result`.
Row make_row(const pairing::Group& group, const S2vkResult& result);

/// Frames in, rows out: pairs the frames as they come and keeps the engine busy with them.
class Session {
public:
    Session(pairing::Settings settings, Scorer& scorer, S2vkAlign align = S2VK_ALIGN_AUTO);

    /// A frame without a picture is paired by its time alone, and must not come to be scored.
    void push(int input, std::shared_ptr<Picture> picture, const S2vkTiming& timing,
              bool unscored = false);
    void end(int input);

    struct Output {
        Row row;
        Scored scored;
        bool follows_change = false; ///< It is the first row by the scorer's present setup.

        [[nodiscard]] bool has_scores() const { return scored.pictures.back() != nullptr; }
    };
    using Needs = pairing::Pairer::Needs;
    using Done = pairing::Pairer::Done;

    std::variant<Output, Needs, Done> pull(S2vkPace pace);

    [[nodiscard]] const pairing::Pairer& pairer() const { return pairer_; }

private:
    /// Frames on their way to the pairer, whose thumbnails may still be on the device.
    struct Input {
        std::deque<pairing::FramePtr> arriving;
        std::deque<std::weak_ptr<pairing::Frame>> held; ///< Those, and the ones it has taken.
        std::shared_ptr<Picture> first;
        bool ended = false;
    };

    struct Payload {
        std::shared_ptr<Picture> picture;
        bool unscored;
    };

    std::optional<int> start();
    bool draw_thumbnail(int input, pairing::Frame& frame, bool wait);
    void redraw_thumbnails();
    void admit(int input, bool wait);
    [[nodiscard]] std::optional<int> input_to_read_ahead() const;
    Pictures pictures_of(const pairing::Group& group);
    bool submit_waiting();
    std::optional<pairing::Pairer::Step> submit_groups(S2vkPace pace);

    pairing::Pairer pairer_;
    Scorer& scorer_;
    Inspector inspector_;
    std::vector<Input> inputs_;
    bool has_started_ = false;
    bool is_changed_ = false;
    bool is_unscored_ = false;
    std::optional<pairing::Group> waiting_; ///< Paired, and not yet taken by the scorer.
    Pictures waiting_pictures_;
    std::deque<pairing::Group> in_flight_;
};

} // namespace s2vk
