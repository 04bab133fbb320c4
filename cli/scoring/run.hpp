#pragma once

#include <span>

#include "decode/input.hpp"
#include "pairing/pairer.hpp"
#include "report/row.hpp"
#include "scoring/gpus.hpp"

namespace s2vk {

/// Where a run's rows go, in order.
class RowSink {
public:
    virtual ~RowSink() = default;

    /// The engine's setup for the rows that follow.
    virtual void describe(const S2vkSetup& setup) = 0;

    /// `is_confirmed` says that the pictures have shown the inputs to be in step.
    virtual void add(Row row, bool is_confirmed) = 0;
};

/// What either way of scoring the inputs needs.
struct Run {
    const ScoreRequest& request;
    std::span<Input> inputs; ///< The reference is last.
    pairing::Settings pairing;
    Gpus& gpus;
    Console& console;
    RowSink& sink;
};

struct Outcome {
    std::vector<pairing::Tally> tallies;
    std::vector<std::string> faults{}; ///< Of inputs that ended at damage.
};

/// Decodes each input from its start, in software. It takes any input.
Outcome score_in_one_pass(const Run& run);

/// How a split run is to go.
struct Split {
    bool uses_hardware = false;
    bool is_optional = false; ///< It is given up where the CPU turns out to do the scoring.
    bool skips_ahead = false; ///< Frames long before the window are not decoded.
    int64_t likely_frames = 0;
};

/// Decodes segments side by side, and gives the rows of one pass. Throws NeedsOnePass, perhaps
/// after some of them; and after skipping ahead, Unsettled.
Outcome score_in_segments(const Run& run, const Split& split);

} // namespace s2vk
