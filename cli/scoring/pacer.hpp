#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace s2vk {

/// Sizes each worker's segments by its speed, so that all finish together.
class Pacer {
public:
    explicit Pacer(int64_t likely_frames) : remaining_(likely_frames) {}

    /// Gives a new worker its number. One in hardware is never told to leave.
    size_t join(bool is_in_hardware);

    /// Nothing where the worker is to leave: because it `is_unwanted`, adds too little, or would
    /// finish after the others. The last one never leaves.
    std::optional<int64_t> next_length(size_t worker, bool is_unwanted);

    void note_start(int64_t length);
    void note_finish(size_t worker, int64_t length, double seconds);

private:
    std::mutex mutex_;
    int64_t remaining_;
    int64_t shortest_ = INT64_MAX;   ///< Key frames may allow no less.
    std::map<size_t, double> rates_; ///< 0 until known.
    std::vector<bool> is_in_hardware_;
};

} // namespace s2vk
