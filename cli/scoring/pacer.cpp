#include "scoring/pacer.hpp"

#include <algorithm>

namespace s2vk {
namespace {

// A decoder takes some frames to get going, and what a segment yields is held until its turn.
constexpr int64_t least_length = 32;
constexpr int64_t most_length = 360;

/// What all workers together get through during one segment.
constexpr double usual_round = 1500;

/// Busy processors slow the hardware's downloads by about this much, so less is no gain.
constexpr double least_software_share = 0.2;

} // namespace

size_t Pacer::join(bool is_in_hardware) {
    const std::scoped_lock lock(mutex_);
    rates_[is_in_hardware_.size()] = 0;
    is_in_hardware_.push_back(is_in_hardware);
    return is_in_hardware_.size() - 1;
}

std::optional<int64_t> Pacer::next_length(size_t worker, bool is_unwanted) {
    const std::scoped_lock lock(mutex_);
    const double rate = rates_[worker];
    if (rate == 0) {
        return least_length;
    }
    double total = 0;
    double best = 0;
    double in_software = 0;
    for (const auto& [other, known] : rates_) {
        total += known > 0 ? known : rate;
        best = std::max(best, known);
        in_software += is_in_hardware_[other] ? 0 : known > 0 ? known : rate;
    }
    const auto left = static_cast<double>(remaining_);
    const auto shortest = static_cast<double>(shortest_);
    const bool is_estimate_wrong = remaining_ < 0;
    const bool would_be_last =
        !is_estimate_wrong && shortest / rate > left / total + 1.2 * shortest / best;
    if ((is_unwanted || would_be_last || in_software < least_software_share * total) &&
        !is_in_hardware_[worker] && rates_.size() > 1) {
        rates_.erase(worker);
        return std::nullopt;
    }
    const double round = is_estimate_wrong ? usual_round : std::min(left / 2, usual_round);
    return std::clamp(static_cast<int64_t>(round * rate / total), least_length, most_length);
}

void Pacer::note_start(int64_t length) {
    const std::scoped_lock lock(mutex_);
    remaining_ -= length;
    shortest_ = std::min(shortest_, length);
}

void Pacer::note_finish(size_t worker, int64_t length, double seconds) {
    const std::scoped_lock lock(mutex_);
    rates_[worker] = static_cast<double>(length) / seconds;
}

} // namespace s2vk
