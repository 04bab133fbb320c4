#pragma once

#include <cmath>
#include <vector>

#include "pairing/tally.hpp"
#include "report/json.hpp"

namespace s2vk {

/// What a log ends with, beside its statistics.
struct Totals {
    std::vector<pairing::Tally> inputs{}; ///< Those that are lacking count as all zeros.
    double fps = NAN;
    bool cut_short = true;
    std::vector<std::string> faults{}; ///< Of inputs that ended at damage.
};

/// Puts an input's tally into a log's summary.
void write_tally(Json& summary, size_t input, const pairing::Tally& tally);

/// Counts that an earlier release did not write are zero.
pairing::Tally read_tally(const Json& summary, size_t input);

} // namespace s2vk
