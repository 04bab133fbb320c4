#include "target/search.hpp"

#include <algorithm>
#include <cmath>

namespace s2vk {
namespace {

/// The logarithm of the points lost is nearly a straight line over a CRF or a quantiser.
constexpr double ceiling = 101;

double loss_of(double score) {
    return std::log(ceiling - score);
}

/// A sample loses about this share more points than its clip: encoders thrive on long scenes.
constexpr double sample_excess = 0.01;

/// Of the slope that is expected.
constexpr double least_slope = 0.3;

/// With this many trials behind it, a curve that still misleads gives way to bisection.
constexpr int patience = 5;

/// A step's cost on samples is trusted to this share of it.
constexpr double trusted_share = 0.8;

} // namespace

bool Search::shrinks() const {
    if (earlier_ != nullptr) {
        return earlier_->shrinks();
    }
    return trials_.size() < 2 || trials_.rbegin()->second.bytes <= trials_.begin()->second.bytes;
}

// NOLINTBEGIN(misc-no-recursion): only through the earlier searches
double Search::expected_loss(int setting) const {
    if (earlier_ != nullptr) {
        return earlier_->loss(setting) - sample_excess;
    }
    // A range that someone would give runs from about 90 to about 30.
    const double along = std::abs(setting - largest()) / std::max(settings_ - 1.0, 1.0);
    return std::lerp(loss_of(90), loss_of(30), along);
}

double Search::loss(int setting) const {
    if (trials_.empty()) {
        return expected_loss(setting);
    }
    const auto surprise = [this](const auto& trial) {
        return loss_of(trial->second.score) - expected_loss(trial->first);
    };
    if (trials_.size() == 1) {
        return expected_loss(setting) + surprise(trials_.begin());
    }
    auto after = trials_.lower_bound(setting);
    const bool is_outside = after == trials_.begin() || after == trials_.end();
    if (is_outside) {
        after = after == trials_.end() ? std::prev(after) : std::next(after);
    }
    const auto before = std::prev(after);
    const double along =
        static_cast<double>(setting - before->first) / (after->first - before->first);
    double change = surprise(after) - surprise(before);
    // Two trials on a flat part must not foretell a curve that is flat for ever.
    if (const double expected = expected_loss(after->first) - expected_loss(before->first);
        is_outside && change / expected < least_slope - 1) {
        change = expected * (least_slope - 1);
    }
    return expected_loss(setting) +
           (along > 1 ? surprise(after) + (along - 1) * change : surprise(before) + along * change);
}
// NOLINTEND(misc-no-recursion)

double Search::foretold(int setting) const {
    const auto tried = trials_.find(setting);
    return tried != trials_.end() ? tried->second.score : ceiling - std::exp(loss(setting));
}

std::optional<int> Search::passed() const {
    std::optional<int> found;
    for (const auto& [setting, trial] : trials_) {
        if (trial.score >= goal_.score && (!found || shrinks())) {
            found = setting;
        }
    }
    return found;
}

int Search::best() const {
    return std::ranges::max_element(trials_, {}, [](auto& trial) { return trial.second.score; })
        ->first;
}

std::optional<int> Search::next() const {
    // One trial does not show which way the settings run, so the second goes where there is room.
    if (earlier_ == nullptr && trials_.size() == 1 && settings_ > 1) {
        const int tried = trials_.begin()->first;
        if (tried == (passed() ? smallest() : largest())) {
            return tried == 0 ? settings_ / 2 : (settings_ - 1) / 2;
        }
    }
    const std::optional<int> floor = passed();
    const int first = floor ? *floor + step() : largest();
    int count = 0;
    int chosen = first;
    for (int setting = first; setting >= 0 && setting < settings_ && !trials_.contains(setting);
         setting += step(), ++count) {
        // Where steps are finer than the tolerance, aim at its middle.
        const double drop = foretold(setting) - foretold(setting + step());
        if (foretold(setting) >= goal_.score + std::max(goal_.tolerance - drop, 0.0) / 2) {
            chosen = setting;
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    return trials() >= patience ? first + step() * (count / 2) : chosen;
}

bool Search::is_settled() const {
    const std::optional<int> setting = passed();
    if (!setting) {
        return false;
    }
    const double score = foretold(*setting);
    if (score <= goal_.score + goal_.tolerance || !next()) {
        return true;
    }
    const double drop = score - foretold(*setting + step());
    // A lone sample is too small to be trusted with that.
    const bool is_well_sampled = earlier_ != nullptr && earlier_->earlier_ != nullptr;
    return is_well_sampled && goal_.tolerance > 0 && score - trusted_share * drop < goal_.score;
}

} // namespace s2vk
