#include "pairing/made_up_video.hpp"

#include <cmath>
#include <map>

namespace s2vk::test {
namespace {

/// Smooth and without a period.
float landscape(int x, int y) {
    const auto u = static_cast<float>(x);
    const auto v = static_cast<float>(y);
    return 0.5F + 0.2F * std::sin(u * 0.071F + v * 0.05F) +
           0.12F * std::sin(u * u * 0.00009F - v * 0.11F) +
           0.1F * std::sin(u * 0.0173F + v * v * 0.002F);
}

std::shared_ptr<const pairing::Thumbnail> thumbnail_of(int frame, bool is_noisy) {
    static std::map<std::pair<int, bool>, std::shared_ptr<const pairing::Thumbnail>> known;
    auto& made = known[{frame, is_noisy}];
    if (!made) {
        S2vkThumbnail thumbnail;
        std::minstd_rand noise(frame + 1);
        for (int y = 0; y < S2VK_THUMBNAIL_HEIGHT; ++y) {
            for (int x = 0; x < S2VK_THUMBNAIL_WIDTH; ++x) {
                thumbnail.luma[y][x] = landscape(x + 2 * frame, y) +
                                       (is_noisy ? static_cast<float>(noise() % 9) / 600 : 0);
            }
        }
        made = std::make_shared<pairing::Thumbnail>(thumbnail);
    }
    return made;
}

} // namespace

S2vkTiming Container::timing(int64_t frame) const {
    const double ticks = static_cast<double>(ticks_a_second) * rate.den / rate.num;
    return {first_tick + std::llround(static_cast<double>(frame) * ticks),
            static_cast<int64_t>(ticks),
            {1, ticks_a_second},
            rate,
            S2VK_CONTINUOUS};
}

Paired pair_up(const MadeUpVideo& distorted, const MadeUpVideo& reference,
               const pairing::Settings& settings, const Delivery& delivery) {
    pairing::Pairer pairer(settings);
    const S2vkRational rate = reference.frames.front().timing.frame_rate;
    const pairing::Micros first_seen = delivery.first_seen * pairing::second * rate.den / rate.num;
    std::array<size_t, 2> given{};
    const auto give = [&](int input) {
        const MadeUpVideo& video = input == 0 ? distorted : reference;
        if (given[input] == video.frames.size()) {
            pairer.end(input);
            return;
        }
        const MadeUpFrame& next = video.frames[given[input]++];
        const pairing::FramePtr frame = pairer.stamp(input, next.timing);
        if (frame->time >= first_seen) {
            frame->thumbnail = thumbnail_of(next.shows, video.is_noisy);
        }
        pairer.add(input, frame);
    };

    Paired paired;
    while (true) {
        const pairing::Pairer::Step step = pairer.next();
        if (const auto* needs = std::get_if<pairing::Pairer::Needs>(&step)) {
            give(needs->input);
            while (delivery.eagerness != nullptr && (*delivery.eagerness)() % 3 == 0) {
                give(static_cast<int>((*delivery.eagerness)() % 2));
            }
        } else if (const auto* group = std::get_if<pairing::Group>(&step)) {
            if (const auto& decision = group->distorted[0]; decision && group->reference) {
                paired.pairs.emplace_back(decision->frame->number, group->reference->number);
            }
        } else {
            paired.tally = pairer.tallies().front();
            return paired;
        }
    }
}

} // namespace s2vk::test
