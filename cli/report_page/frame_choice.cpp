#include "report_page/frame_choice.hpp"

#include <algorithm>

namespace s2vk {
namespace {

constexpr size_t most_offers = 24;
/// Frames that are not the worst, or the most different, only fill up to this many.
constexpr size_t enough_offers = 8;
constexpr int ranks = 3;

/// The reference frames of the lowest samples. Neighbours would show the same fault, so these are
/// a tenth of the clip apart.
std::vector<int64_t> lowest_apart(std::vector<Sample> samples) {
    const int64_t gap =
        samples.empty() ? 0 : (samples.back().reference_frame - samples[0].reference_frame) / 10;
    std::vector<int64_t> chosen;
    while (chosen.size() < ranks && !samples.empty()) {
        chosen.push_back(std::ranges::min(samples, {}, &Sample::score).reference_frame);
        std::erase_if(samples, [&](const Sample& sample) {
            return std::abs(sample.reference_frame - chosen.back()) <= gap;
        });
    }
    return chosen;
}

std::vector<int64_t> most_different(const Encode& first, const Encode& second) {
    std::vector<Sample> likenesses;
    for (const Sample& sample : first.samples) {
        const Sample* other = sample_at(second, sample.reference_frame);
        if (other != nullptr && other->score != sample.score &&
            sample_at(first, sample.reference_frame) == &sample) {
            likenesses.push_back(sample);
            likenesses.back().score = -std::abs(sample.score - other->score);
        }
    }
    return lowest_apart(std::move(likenesses));
}

/// The opening pair comes first, and then the other encodes before the other pairs.
std::vector<Reason> subjects_in_order(const Study& study, std::span<const Contest> contests) {
    std::vector<Reason> subjects;
    if (!contests.empty()) {
        const Contest& opening = contests.front();
        subjects = {{opening.second, {}}, {opening.first, opening.second}, {opening.first, {}}};
        contests = contests.subspan(1);
    }
    for (size_t encode = 0; encode < study.encodes.size(); ++encode) {
        if (std::ranges::count(subjects, encode, &Reason::encode) == 0) {
            subjects.push_back({encode, {}});
        }
    }
    for (const Contest& contest : contests) {
        subjects.push_back({contest.first, contest.second});
    }
    return subjects;
}

} // namespace

const Sample* sample_at(const Encode& encode, int64_t reference_frame) {
    const auto met =
        std::ranges::equal_range(encode.samples, reference_frame, {}, &Sample::reference_frame);
    return met.empty() ? nullptr : &*std::ranges::min_element(met, {}, &Sample::score);
}

std::vector<Offer> choose_frames(const Study& study, std::span<const Contest> contests) {
    std::vector<std::pair<Reason, int64_t>> wishes;
    for (Reason subject : subjects_in_order(study, contests)) {
        const Encode& encode = study.encodes[subject.encode];
        for (const int64_t frame : subject.other
                                       ? most_different(encode, study.encodes[*subject.other])
                                       : lowest_apart(encode.samples)) {
            wishes.emplace_back(subject, frame);
            ++subject.rank;
        }
    }
    std::ranges::stable_sort(wishes, {}, [](const auto& wish) { return wish.first.rank; });

    std::vector<Offer> offers;
    for (const auto& [reason, frame] : wishes) {
        const auto known = std::ranges::find(offers, frame, &Offer::reference_frame);
        if (known != offers.end()) {
            known->reasons.push_back(reason);
        } else if (offers.size() < (reason.rank == 0 ? most_offers : enough_offers)) {
            offers.push_back({frame, {reason}});
        }
    }
    return offers;
}

} // namespace s2vk
