#include "report_page/drawing.hpp"

#include <algorithm>

#include "base/processors.hpp"
#include "base/thread_pool.hpp"
#include "interruption.hpp"
#include "report_page/scored_frames.hpp"

namespace s2vk {
namespace {

constexpr const char* wrong_frames = "the frames no longer give their logged scores";

/// A heat map takes some 40 bytes a pixel to make.
int workers_for(const Source& reference) {
    constexpr double most_pixels_at_once = 34e6;
    const double fitting =
        most_pixels_at_once / std::max(1.0 * reference.width * reference.height, 1.0);
    return static_cast<int>(std::clamp<double>(fitting, 1, processor_count()));
}

/// One try at a drawing, by one route to the frames.
class Attempt {
public:
    Attempt(const Study& study, std::span<const Offer> offers, std::span<const size_t> encodes,
            const S2vkArea& window, Route route)
        : study_(study), window_(window), route_(route), pool_(workers_for(study.reference)) {
        for (const Offer& offer : offers) {
            drawing_.frames.push_back({offer, {}, {}});
            drawing_.frames.back().encodes.resize(study.encodes.size());
        }
        draw_references();
        // With no reference, no score can vouch for a seek.
        route_.seeks = route_.seeks && !references_.empty();
        while (!encodes.empty()) {
            const size_t count = std::min<size_t>(pool_.size(), encodes.size());
            draw_encodes(encodes.first(count));
            encodes = encodes.subspan(count);
        }
        throw_if_interrupted();
    }

    Drawing take() { return std::move(drawing_); }

private:
    /// Runs `work`, and holds its failure against the source.
    void on_behalf_of(const Source& source, const std::function<void()>& work) {
        try {
            throw_if_interrupted();
            work();
        } catch (const std::runtime_error& failure) {
            const std::scoped_lock lock(mutex_);
            drawing_.faults[failure.what()].insert(source.label.empty() ? "the reference"
                                                                        : source.label);
        }
    }

    void draw_references() {
        std::vector<int64_t> numbers;
        numbers.reserve(drawing_.frames.size());
        for (const DrawnFrame& frame : drawing_.frames) {
            numbers.push_back(frame.offer.reference_frame);
        }
        route_.threads = processor_count();
        on_behalf_of(study_.reference, [&] {
            references_ = fetch_scored_frames(
                study_.reference, parse_overrides(study_.options, true), numbers, route_);
        });
        pool_.for_each(static_cast<int>(references_.size()), [&](int index, int /*worker*/) {
            on_behalf_of(study_.reference, [&] {
                drawing_.frames[index].reference =
                    render_reference(study_, *references_.at(numbers[index]), window_);
            });
        });
    }

    [[nodiscard]] FramesByNumber fetch(const Encode& encode) const {
        std::vector<int64_t> numbers;
        for (const DrawnFrame& frame : drawing_.frames) {
            if (const Sample* sample = sample_at(encode, frame.offer.reference_frame)) {
                numbers.push_back(sample->frame);
            }
        }
        return fetch_scored_frames(encode.source, parse_overrides(study_.options, false), numbers,
                                   route_);
    }

    void draw_encode(size_t index, const FramesByNumber& pictures, DrawnFrame& frame) {
        const Encode& encode = study_.encodes[index];
        const Sample* sample = sample_at(encode, frame.offer.reference_frame);
        if (sample == nullptr || pictures.empty()) {
            return;
        }
        const Picture* reference =
            references_.empty() ? nullptr : references_.at(sample->reference_frame).get();
        on_behalf_of(encode.source, [&] {
            frame.encodes[index] = render_encode(study_, encode, *sample,
                                                 *pictures.at(sample->frame), reference, window_);
            if (!frame.encodes[index]) {
                throw std::runtime_error(wrong_frames);
            }
        });
    }

    void draw_encodes(std::span<const size_t> indices) {
        const auto count = static_cast<int>(indices.size());
        route_.threads = processor_count() / count;
        std::vector<FramesByNumber> pictures(count);
        pool_.for_each(count, [&](int each, int /*worker*/) {
            const Encode& encode = study_.encodes[indices[each]];
            on_behalf_of(encode.source, [&] { pictures[each] = fetch(encode); });
        });
        pool_.for_each(count * static_cast<int>(drawing_.frames.size()), [&](int job, int) {
            draw_encode(indices[job % count], pictures[job % count], drawing_.frames[job / count]);
        });
    }

    const Study& study_;
    S2vkArea window_;
    Route route_;
    FramesByNumber references_; ///< Empty where the file cannot be read.
    std::mutex mutex_;
    Drawing drawing_;
    ThreadPool pool_;
};

} // namespace

Drawing draw_frames(const Study& study, std::span<const Offer> offers,
                    std::span<const size_t> encodes, const S2vkArea& window) {
    const auto doubts = [](const Drawing& drawing) {
        size_t count = 0;
        for (const auto& [fault, names] : drawing.faults) {
            count += names.size();
        }
        return count;
    };
    Drawing quick = Attempt(study, offers, encodes, window, {}).take();
    if (quick.faults.contains(wrong_frames)) {
        Drawing counted =
            Attempt(study, offers, encodes, window, {.seeks = false, .uses_own_libraries = false})
                .take();
        if (doubts(counted) < doubts(quick)) {
            return counted;
        }
    }
    return quick;
}

} // namespace s2vk
