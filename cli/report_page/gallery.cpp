#include "report_page/gallery.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "color/area.hpp"

namespace s2vk {
namespace {

/// The most that WebP holds.
constexpr S2vkArea whole_frame = {0, 0, 16383, 16383};
constexpr int least_window_side = 32;
constexpr double share_for_lesser_frames = 0.25;
/// A picture of noise and its heat map, in base 64.
constexpr double most_bytes_per_pixel = 6;

size_t bytes_of(const std::optional<Rendering>& rendering) {
    constexpr size_t surrounding_text = 250;
    return rendering
               ? (rendering->picture.size() + rendering->heat_map.size()) * 4 / 3 + surrounding_text
               : 0;
}

/// The offers to draw where there is room for so many frames; never none.
std::span<const Offer> affordable(std::span<const Offer> offers, double room) {
    const auto extremes = static_cast<double>(std::ranges::count_if(
        offers, [](const Offer& offer) { return offer.reasons[0].rank == 0; }));
    const double count = std::max({std::min(room, extremes), room * share_for_lesser_frames, 1.0});
    return offers.first(static_cast<size_t>(std::min(count, static_cast<double>(offers.size()))));
}

struct Forecast {
    double frame_bytes = 0;
    Spot hottest;
};

/// From the reference and one encode on the first frame, unless any pictures would fit.
Forecast forecast(const Study& study, std::span<const Offer> offers, double frame_pixels,
                  double bytes) {
    Forecast made{frame_pixels * most_bytes_per_pixel,
                  {study.reference.width / 2, study.reference.height / 2}};
    if (bytes >= made.frame_bytes &&
        affordable(offers, bytes / made.frame_bytes).size() == offers.size()) {
        return made;
    }
    const size_t encode = offers[0].reasons[0].encode;
    const DrawnFrame trial =
        draw_frames(study, offers.first(1), {&encode, 1}, whole_frame).frames[0];
    const std::optional<Rendering>& example = trial.encodes[encode];
    made.frame_bytes =
        static_cast<double>(bytes_of(trial.reference) +
                            study.encodes.size() * bytes_of(example ? example : trial.reference));
    made.hottest = example ? example->hottest.value_or(made.hottest) : made.hottest;
    return made;
}

/// A share of the frame's pixels, of its shape and around the spot.
S2vkArea window_around(Spot spot, const Source& frame, double share) {
    const auto width = static_cast<int>(frame.width * std::sqrt(share));
    const auto height = static_cast<int>(frame.height * std::sqrt(share));
    return {std::clamp(spot.x - width / 2, 0, frame.width - width),
            std::clamp(spot.y - height / 2, 0, frame.height - height), width, height};
}

std::string fault_note(const std::string& fault, const std::set<std::string>& names) {
    const std::string others = names.size() > 2    ? std::format(" and {} more", names.size() - 1)
                               : names.size() == 2 ? " and " + *names.rbegin()
                                                   : "";
    return std::format("The report lacks pictures of {}{}: {}.", *names.begin(), others, fault);
}

bool is_blank(const DrawnFrame& frame) {
    return !frame.reference &&
           std::ranges::none_of(frame.encodes, &std::optional<Rendering>::has_value);
}

} // namespace

size_t Gallery::bytes_in_page() const {
    constexpr size_t reason_text = 50;
    constexpr size_t sample_text = 60;
    size_t bytes = 0;
    for (const DrawnFrame& frame : frames) {
        bytes += bytes_of(frame.reference) + reason_text * frame.offer.reasons.size();
        for (const std::optional<Rendering>& encode : frame.encodes) {
            bytes += bytes_of(encode) + sample_text;
        }
    }
    return bytes;
}

Gallery draw_gallery(const Study& study, std::span<const Offer> offers,
                     const Allowance& allowance) {
    const Source& reference = study.reference;
    std::vector<size_t> encodes(study.encodes.size());
    std::iota(encodes.begin(), encodes.end(), 0);
    const double frame_pixels = std::max(
        1.0 * reference.width * reference.height * static_cast<double>(encodes.size() + 1), 1.0);
    const std::span<const Offer> timely = affordable(offers, allowance.pixels / frame_pixels);
    const Forecast expected = forecast(study, timely, frame_pixels, allowance.bytes);

    // How many frames fit; under 1, the share of one that does. The worst part costs the most.
    constexpr double margin = 0.85;
    double room = allowance.bytes / std::max(expected.frame_bytes, 1.0);
    // Most encodes may be smaller than the one tried, so a near miss is worth drawing whole.
    room = room > 0.7 ? std::max(room, 1.0) : room;
    for (Gallery gallery;;) {
        S2vkArea window = whole_frame;
        if (room < 1) {
            room = std::max(room, 0.0) * margin;
            window = window_around(expected.hottest, reference, room);
            if (std::min(window.width, window.height) < least_window_side) {
                Gallery none{{}, offers.size(), {}};
                none.notes = {"The report has no room for pictures of " + reference.label + "."};
                return none;
            }
        }
        Drawing drawing = draw_frames(study, affordable(timely, room), encodes, window);
        gallery.frames = std::move(drawing.frames);
        const auto excess = [&] {
            return static_cast<double>(gallery.bytes_in_page()) / allowance.bytes;
        };
        while (gallery.frames.size() > 1 && excess() > 1) {
            gallery.frames.pop_back();
        }
        if (excess() > 1) {
            room = std::min(room, 1.0) / excess();
            continue;
        }
        gallery.left_out = offers.size() - gallery.frames.size();
        std::erase_if(gallery.frames, is_blank);
        for (const auto& [fault, names] : drawing.faults) {
            gallery.notes.push_back(fault_note(fault, names));
        }
        if (room < 1 && !gallery.frames.empty()) {
            gallery.notes.push_back(
                std::format("The report has room for only a part of one frame of {}: {}.",
                            reference.label, area_name(window)));
        }
        return gallery;
    }
}

} // namespace s2vk
