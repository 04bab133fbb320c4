#include "pairing/references.hpp"

#include <algorithm>

#include "base/integer.hpp"

namespace s2vk::pairing {
namespace {

/// How long before its time a reference frame counts as due. An encode's times are rounded to its
/// own frames, by up to half of one; a frame midway between two takes the earlier.
Micros earliness(Micros interval, Micros duration) {
    const Micros shorter = std::min(interval, std::max(duration, 4 * container_rounding));
    return shorter / 2 - std::min(container_rounding, shorter / 8);
}

int64_t whole_frames(Micros lead, Micros interval, Micros duration) {
    const Micros reach = lead + std::max<Micros>(earliness(interval, duration) - 1, 0);
    return reach >= 0 ? reach / interval : -divide_up(-reach, interval);
}

} // namespace

void References::add(FramePtr frame) {
    if (end_number == 0) {
        first_number = frame->number;
    }
    end_number = frame->number + 1;
    frames.push_back(std::move(frame));
}

Frame* References::find(int64_t number) const {
    const int64_t place = number - (end_number - std::ssize(frames));
    return place >= 0 && place < std::ssize(frames) ? frames[place].get() : nullptr;
}

int64_t References::due(Micros position, Micros duration, int64_t earliest) const {
    const auto first =
        frames.end() - std::clamp<int64_t>(end_number - earliest, 1, std::ssize(frames));
    const auto later =
        std::ranges::upper_bound(first, frames.end(), position, {}, &Frame::position);
    const Frame& shown = later == first ? **first : *later[-1];
    const Micros interval = later == first || later == frames.end()
                                ? shown.duration
                                : (*later)->position - shown.position;
    return shown.number + whole_frames(position - shown.position, interval, duration);
}

} // namespace s2vk::pairing
