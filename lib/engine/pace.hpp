#pragma once

#include <chrono>
#include <cstddef>

namespace s2vk {

using Seconds = std::chrono::duration<double>;

/// How much a device may be given at once, going by how long its last batch took.
/// Systems reset a GPU that one piece of work holds for two seconds.
class Pace {
public:
    /// Until a batch has been timed, it takes the device for one of the slowest.
    Pace(size_t pixels_per_submission, Seconds limit);

    void note(int submissions, Seconds took) { per_submission_ = took / submissions; }

    /// Timing a batch costs a fast device a little, so far from the limit only some are timed.
    [[nodiscard]] bool should_time(size_t batch_number, int submissions) const;

    /// The submissions that fit in the limit, from 1 to `most`.
    [[nodiscard]] int batch_size(int most) const;

    /// Into how many slices a batch must be cut for each to fit.
    [[nodiscard]] int slices(int submissions) const;

private:
    Seconds per_submission_;
    Seconds limit_;
};

} // namespace s2vk
