#include "stills/playback.hpp"

#include "interruption.hpp"
#include "pairing/refusal.hpp"
#include "session/notes.hpp"

namespace s2vk {
namespace {

/// As browsers show a frame that states no time.
constexpr pairing::Micros usual_duration = pairing::second / 10;

} // namespace

Playback::Playback(const std::filesystem::path& path, int threads)
    : file_(std::make_shared<StillFile>(path, threads)),
      next_(std::make_shared<Still>(file_->first())) {
    if (!file_->is_animated()) {
        file_.reset();
    }
}

void Playback::play(Session& session, int input, const ColorOverrides& overrides) {
    std::shared_ptr<Still> still = std::move(next_);
    if (std::optional<Still> read = !still && file_ ? file_->next() : std::nullopt) {
        still = std::make_shared<Still>(std::move(*read));
    }
    if (!still) {
        session.end(input);
        return;
    }
    auto picture =
        std::make_shared<Picture>(overrides.applied(still->format), still->planes(), still);
    picture->format.has_alpha = picture->format.has_alpha && !ignores_alpha_;
    const pairing::Micros stated = std::llround(still->duration * pairing::second);
    const pairing::Micros duration = stated > 0 ? stated : usual_duration;
    session.push(input, std::move(picture),
                 {time_, duration, {1, pairing::second}, {}, S2VK_CONTINUOUS});
    time_ += duration;
}

double Playback::seconds() const {
    return static_cast<double>(time_) / pairing::second;
}

std::vector<pairing::Tally> play_all(std::span<Playback> inputs, std::span<const std::string> names,
                                     const StillOptions& options, Scorer& scorer,
                                     const std::function<void(const Session::Output&)>& take) {
    pairing::Settings settings = std::ranges::any_of(inputs, &Playback::is_animated)
                                     ? options.pairing
                                     : pairing::Settings{.sync = S2VK_SYNC_INDEX};
    const int reference = settings.distorted_count = static_cast<int>(inputs.size()) - 1;
    Session session(std::move(settings), scorer, options.align);
    try {
        while (true) {
            throw_if_interrupted();
            const auto step = session.pull(S2VK_PACE_NORMAL);
            if (const auto* needs = std::get_if<Session::Needs>(&step)) {
                const int input = needs->input;
                inputs[input].play(session, input,
                                   input == reference ? options.reference_color : options.color);
            } else if (const auto* output = std::get_if<Session::Output>(&step)) {
                take(*output);
            } else {
                return session.pairer().tallies();
            }
        }
    } catch (const pairing::Refusal& refusal) {
        throw std::runtime_error(
            word(refusal.note(), names[refusal.note().input], Syntax::command));
    }
}

} // namespace s2vk
