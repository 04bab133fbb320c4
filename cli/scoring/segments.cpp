#include "scoring/segments.hpp"

#include <algorithm>
#include <cmath>

#include "report/text.hpp"

namespace s2vk {
namespace {

/// Frames of every input that the filter must see before it pairs as it does in one pass.
constexpr int64_t lead_in = 32;

/// An input's frames on the axis along which frames are paired.
class Clock {
public:
    Clock(const VideoFile& file, const Pairing& pairing, bool is_reference)
        : times_(file.times), sync_(pairing.sync),
          skipped_(
              std::clamp<int64_t>(is_reference ? pairing.offset : -pairing.offset, 0, last())) {}

    [[nodiscard]] int64_t last() const { return std::ssize(times_) - 1; }
    [[nodiscard]] double start_time() const { return times_[skipped_]; }

    [[nodiscard]] double position(int64_t frame) const {
        if (sync_ == "index") {
            return static_cast<double>(frame - skipped_);
        }
        return times_[frame] - (sync_ == "pts" ? 0 : start_time());
    }

    /// The last frame at or before the position, or else the first frame.
    [[nodiscard]] int64_t frame_at(double wanted) const {
        const auto after = std::ranges::partition_point(
            times_, [&](const double& time) { return position(&time - times_.data()) <= wanted; });
        return std::max<int64_t>(after - times_.begin() - 1, 0);
    }

private:
    std::span<const double> times_;
    std::string sync_;
    int64_t skipped_;
};

int64_t back_by_lead_in(int64_t frame) {
    return std::max<int64_t>(frame - lead_in, 0);
}

std::vector<int64_t> first_frames(std::span<const Clock> clocks, int64_t reference_frame) {
    std::vector<int64_t> frames(clocks.size());
    if (reference_frame == 0) {
        return frames;
    }
    const double start = clocks.back().position(reference_frame);
    double earliest = start;
    for (const Clock& clock : clocks) {
        // An input that ended long ago must not make the others start there.
        if (clock.position(clock.last()) >=
            clocks.back().position(back_by_lead_in(reference_frame))) {
            earliest = std::min(earliest, clock.position(back_by_lead_in(clock.frame_at(start))));
        }
    }
    std::ranges::transform(clocks, frames.begin(),
                           [earliest](const Clock& clock) { return clock.frame_at(earliest); });
    return frames;
}

void add_to_list(std::string& list, const std::string& value) {
    list += (list.empty() ? "" : "|") + value;
}

/// Ties each input's frame numbers to its timestamps, through `kind`_frame and `kind`_time.
void add_landmarks(FilterOptions& options, const std::string& kind,
                   std::span<const VideoFile> files, std::span<const int64_t> frames) {
    for (size_t input = 0; input < files.size(); ++input) {
        add_to_list(options[kind + "_frame"], std::to_string(frames[input]));
        add_to_list(options[kind + "_time"], fixed(files[input].times[frames[input]]));
    }
}

} // namespace

S2vkSegment part_of(S2vkSegment whole, int64_t frames, int index, int count) {
    const int64_t length = (whole.end > 0 ? whole.end : frames) - whole.first;
    const auto boundary = [&](int part) { return whole.first + length * part / count; };
    return {boundary(index), index + 1 == count ? whole.end : boundary(index + 1)};
}

bool could_hide_an_excerpt(std::span<const VideoFile> files, int count) {
    const double whole = files.back().duration;
    return std::ranges::any_of(
        files, [&](const VideoFile& file) { return whole - file.duration > whole / (2 * count); });
}

SegmentPlan plan_segment(std::span<const VideoFile> files, const Pairing& pairing,
                         S2vkSegment segment) {
    std::vector<Clock> clocks;
    SegmentPlan plan;
    for (const VideoFile& file : files) {
        const Clock& clock = clocks.emplace_back(file, pairing, &file == &files.back());
        add_to_list(plan.options["clock_start"], fixed(clock.start_time()));
    }
    plan.first_frames = first_frames(clocks, segment.first);
    add_landmarks(plan.options, "first", files, plan.first_frames);
    plan.options["window_start"] = std::to_string(segment.first);
    if (segment.end > 0) {
        plan.options["window_end"] = std::to_string(segment.end);
        // Frames are numbered by counting packets; this checks the next segment's numbers.
        add_landmarks(plan.options, "check", files, first_frames(clocks, segment.end));
    }
    return plan;
}

} // namespace s2vk
