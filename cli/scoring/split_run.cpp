#include <algorithm>

#include "interruption.hpp"
#include "pairing/refusal.hpp"
#include "scoring/workers.hpp"
#include "session/session.hpp"

namespace s2vk {
namespace {

/// Enough to have each kind of prediction.
constexpr size_t opening_frames = 4;

/// Gathers the pairs that were not foretold into segments, to be decoded again.
class Corrections {
public:
    Corrections(Board& board, size_t inputs) : board_(board), inputs_(inputs) {}

    /// Takes every pair in turn, less the frames that are already being scored as they should.
    void add(const SlotPair& pair) {
        constexpr int longest_wait = 256;
        const bool is_needed = std::any_of(pair.begin(), pair.end() - 1,
                                           [](const SlotPtr& slot) { return slot != nullptr; });
        if (segment_ &&
            (++pairs_seen_ > longest_wait ||
             (is_needed && pair.back()->number < segment_->frames.back().back()->number))) {
            flush();
        }
        if (!is_needed) {
            return;
        }
        if (!segment_) {
            segment_ = {.frames = std::vector<std::vector<SlotPtr>>(inputs_),
                        .is_first_look = false};
        }
        for (size_t input = 0; input < inputs_; ++input) {
            std::vector<SlotPtr>& frames = segment_->frames[input];
            if (pair[input] && !pair[input]->coded.gop) {
                throw pairing::Unsettled();
            }
            if (pair[input] && (frames.empty() || frames.back() != pair[input])) {
                frames.push_back(pair[input]);
            }
        }
        segment_->pairs.push_back(pair);
    }

    void flush() {
        if (segment_) {
            board_.put_first(std::move(*segment_));
        }
        segment_.reset();
        pairs_seen_ = 0;
    }

private:
    Board& board_;
    size_t inputs_;
    std::optional<Segment> segment_;
    int pairs_seen_ = 0;
};

/// Pairs the frames in the file's order, exactly as one pass does, and fills in their scores.
class Reader {
public:
    Reader(const Run& run, Board& board, const ScoringQueue& queue,
           const SharedInspector& inspector)
        : run_(run), board_(board), queue_(queue), inspector_(inspector), pairer_(run.pairing),
          corrections_(board, run.inputs.size()) {}

    const pairing::Pairer& read_all() {
        while (true) {
            pairing::Pairer::Step step = pairer_.next();
            if (const auto* group = std::get_if<pairing::Group>(&step)) {
                await_scores(*group);
            } else if (const auto* needs = std::get_if<pairing::Pairer::Needs>(&step)) {
                add_frame(needs->input);
            } else {
                break;
            }
            give_rows(/*wait=*/false);
        }
        corrections_.flush();
        while (!waiting_.empty() || !is_described_) {
            give_rows(/*wait=*/true);
        }
        return pairer_;
    }

private:
    static SlotPtr slot_of(const pairing::FramePtr& frame) {
        return std::static_pointer_cast<Slot>(frame->payload);
    }

    void add_frame(int input) {
        std::optional<Board::Seen> seen = board_.next_frame(input);
        if (seen && seen->slot) {
            pairing::FramePtr frame = pairer_.stamp(input, seen->slot->coded.timing);
            frame->thumbnail = std::move(seen->thumbnail);
            frame->payload = std::move(seen->slot);
            pairer_.add(input, std::move(frame));
        } else if (seen) {
            pairer_.end(input);
        }
    }

    void await_scores(const pairing::Group& group) {
        SlotPair pair;
        for (const auto& decision : group.distorted) {
            if (decision && decision->frame->index == 0 &&
                (decision->frame->number != 0 || decision->place != 0)) {
                inspector_.note_first_frames_are_not_partners();
            }
            board_.note_shift(pair.size(), pairer_.shift(static_cast<int>(pair.size())));
            pair.push_back(decision ? slot_of(decision->frame) : nullptr);
        }
        if (group.reference) {
            pair.push_back(slot_of(group.reference));
            corrections_.add(board_.settle(pair));
            waiting_.emplace_back(make_row(group, {}), std::move(pair));
        }
    }

    void give_rows(bool wait) {
        throw_if_interrupted();
        if (!is_described_ && queue_.setup() == nullptr) {
            if (wait) {
                board_.pause();
            }
            return;
        }
        if (!std::exchange(is_described_, true)) {
            run_.sink.describe(*queue_.setup());
        }
        for (; !waiting_.empty(); waiting_.pop_front()) {
            auto& [row, pair] = waiting_.front();
            if (!board_.collect_scores(pair, wait, row.pairs)) {
                return;
            }
            run_.sink.add(std::move(row), pairer_.is_confirmed());
        }
    }

    const Run& run_;
    Board& board_;
    const ScoringQueue& queue_;
    const SharedInspector& inspector_;
    pairing::Pairer pairer_;
    Corrections corrections_;
    std::deque<std::pair<Row, SlotPair>> waiting_;
    bool is_described_ = false;
};

std::vector<Opening> decode_openings(std::span<const Input> inputs, Planner& planner) {
    std::vector<Opening> openings;
    for (const Input& input : inputs) {
        openings.emplace_back(input, planner.opening(openings.size(), opening_frames));
    }
    return openings;
}

} // namespace

Outcome score_in_segments(const Run& run, const Split& split) {
    Planner planner(run.inputs, run.pairing, split.skips_ahead);
    const std::vector<Opening> openings = decode_openings(run.inputs, planner);
    SharedInspector inspector(run, [&openings] {
        Pictures pictures;
        for (const Opening& opening : openings) {
            pictures.push_back(opening.decoded.get().front().picture);
        }
        return pictures;
    });
    const auto examples = [&inspector] { return inspector.examples(); };
    const auto check = [&split](const S2vkSetup& setup) {
        if (split.is_optional && setup.backend == S2VK_BACKEND_CPU) {
            throw NeedsOnePass("the CPU scores more slowly than it decodes");
        }
    };
    Board board(planner, run.inputs.size());
    ScoringQueue queue(run.gpus, board, examples, check);
    const Workers workers(run, split, openings, inspector, board, queue);
    Reader reader(run, board, queue, inspector);
    try {
        const pairing::Pairer& pairer = reader.read_all();
        if (split.skips_ahead && !pairer.is_confirmed()) {
            throw pairing::Unsettled();
        }
        inspector.finish();
        return {pairer.tallies()};
    } catch (const pairing::Refusal&) {
        if (split.skips_ahead) { // a shift before the window may explain it
            throw pairing::Unsettled();
        }
        throw;
    }
}

} // namespace s2vk
