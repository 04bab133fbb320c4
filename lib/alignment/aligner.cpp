#include "alignment/aligner.hpp"

#include <cmath>

#include "alignment/placement_search.hpp"
#include "color/area.hpp"
#include "color/thumbnail.hpp"

namespace s2vk {
namespace {

/// The variance of a difference that rounding to 8 bits could explain.
constexpr double negligible = 1e-6;
/// A reading wins with at most this share of every other's misfit,
constexpr double winning_share = 0.85;
/// or this share if its edges were free to move,
constexpr double trimming_share = 0.5;
/// and fits with at most this share of the pictures' contrast.
constexpr double fitting_share = 0.25;
/// A search takes as long as several scores.
constexpr int most_searches = 100;
constexpr int most_searches_against_presumption = 10;

bool beats(const Fit& one, const Fit& other) {
    return one.misfit + negligible < winning_share * (other.misfit + negligible);
}

bool fits(const Fit& fit) {
    return fit.misfit <= fitting_share * fit.contrast + 16 * negligible;
}

int edge_distance(const S2vkArea& one, const S2vkArea& other) {
    const int left = one.left - other.left;
    const int top = one.top - other.top;
    return std::max({std::abs(left), std::abs(top), std::abs(left + one.width - other.width),
                     std::abs(top + one.height - other.height)});
}

/// Of `one` less `weight` times `other`.
double variance(const S2vkThumbnail& one, const S2vkThumbnail& other, float weight) {
    constexpr int count = S2VK_THUMBNAIL_WIDTH * S2VK_THUMBNAIL_HEIGHT;
    double sum = 0;
    double squares = 0;
    for (int y = 0; y < S2VK_THUMBNAIL_HEIGHT; ++y) {
        for (int x = 0; x < S2VK_THUMBNAIL_WIDTH; ++x) {
            const double value = one.luma[y][x] - weight * other.luma[y][x];
            sum += value;
            squares += value * value;
        }
    }
    return squares / count - sum * sum / count / count;
}

/// Hardly anyone crops an eighth from a picture and keeps its shape.
bool sizes_suggest_scaling(const S2vkFormat& one, const S2vkFormat& other) {
    const auto far_apart = [](int a, int b) { return 8 * std::min(a, b) <= 7 * std::max(a, b); };
    return have_same_shape(one, other) &&
           (far_apart(one.width, other.width) || far_apart(one.height, other.height));
}

} // namespace

Aligner::Aligner(S2vkAlign rule, const S2vkFormat& reference, const S2vkFormat& distorted)
    : rule_(rule), reference_(reference), distorted_(distorted),
      best_crop_(centered(size_of(distorted), size_of(reference))), placement_(best_crop_) {
    if (rule == S2VK_ALIGN_SCALE) {
        state_ = State::settled;
    } else if (rule == S2VK_ALIGN_AUTO && sizes_suggest_scaling(reference, distorted)) {
        state_ = State::presumed;
    }
    if (rule == S2VK_ALIGN_SCALE ||
        (rule == S2VK_ALIGN_AUTO && have_same_shape(reference, distorted))) {
        placement_ = whole_reference();
    }
}

bool Aligner::is_for(const S2vkFormat& reference, const S2vkFormat& distorted) const {
    return size_of(reference) == size_of(reference_) && size_of(distorted) == size_of(distorted_) &&
           have_same_shape(reference, distorted) == have_same_shape(reference_, distorted_);
}

S2vkArea Aligner::whole_reference() const {
    return whole_area(size_of(reference_));
}

/// Spares black leaders, pictures that stand still and the rungs of a ladder the search.
bool Aligner::is_worth_searching(const HostPicture& reference, const HostPicture& distorted) {
    auto ours = std::make_unique<S2vkThumbnail>();
    S2vkThumbnail theirs;
    make_thumbnail(reference.format, reference.planes, *ours);
    make_thumbnail(distorted.format, distorted.planes, theirs);
    const double contrast = variance(*ours, *ours, 0);
    if (std::min(contrast, variance(theirs, theirs, 0)) < negligible) {
        return false;
    }
    if (state_ == State::presumed && variance(*ours, theirs, 1) < 0.01 * contrast) {
        state_ = State::settled;
        return false;
    }
    if (last_searched_ && variance(*ours, *last_searched_, 1) < 4 * negligible) {
        return false;
    }
    last_searched_ = std::move(ours);
    return true;
}

/// Unscaled; and where the shapes differ, scaled to the reference's width or height.
std::vector<Size> Aligner::cropped_sizes() const {
    std::vector<Size> sizes = {size_of(distorted_)};
    if (have_same_shape(reference_, distorted_)) {
        return sizes;
    }
    const double widening = display_aspect(distorted_) / display_aspect(reference_);
    const auto side = [](double pixels) {
        return static_cast<int>(std::clamp<double>(std::round(pixels), S2VK_MIN_SIDE, 1 << 17));
    };
    if (distorted_.width != reference_.width && distorted_.height != reference_.height) {
        sizes.push_back({reference_.width, side(reference_.height / widening)});
        sizes.push_back({side(reference_.width * widening), reference_.height});
    }
    return sizes;
}

void Aligner::search(const HostPicture& reference, const HostPicture& distorted) {
    const PlacementSearch trials(reference, distorted);
    std::vector<Fit> ranked;
    for (const Size size : cropped_sizes()) {
        ranked.push_back(trials.best_of_size(size));
    }
    best_crop_ = ranked[0].placement;
    const S2vkArea scaled = whole_reference();
    std::erase_if(ranked, [&](const Fit& fit) { return fit.placement == scaled; });
    if (rule_ == S2VK_ALIGN_AUTO) {
        ranked.push_back(trials.at(scaled));
    }
    std::ranges::stable_sort(ranked, {}, &Fit::misfit);
    // A copy that was trimmed and then scaled fits none of these well.
    if (const Fit nominal = ranked[0]; nominal.misfit < 2 * fitting_share * nominal.contrast) {
        const Fit trimmed = trials.best_near(nominal.placement);
        if (trimmed.misfit + negligible < trimming_share * nominal.misfit &&
            edge_distance(trimmed.placement, nominal.placement) >
                trials.leeway(trimmed.placement)) {
            ranked.insert(ranked.begin(), trimmed);
        }
    }
    const Fit best = ranked[0];
    if (const std::optional<Fit> beside = trials.best_beside(best.placement)) {
        ranked.push_back(*beside);
    }
    const auto is_beaten = [&](const Fit& other) { return beats(best, other); };
    if (fits(best) && std::all_of(ranked.begin() + 1, ranked.end(), is_beaten)) {
        placement_ = best.placement;
        const bool stretched = placement_ == scaled && !have_same_shape(reference_, distorted_);
        state_ = stretched ? State::out_of_shape : State::settled;
    } else if (state_ == State::open && (fits(best) || rule_ == S2VK_ALIGN_CROP) &&
               is_beaten(trials.at(placement_))) {
        placement_ = best.placement;
    }
}

void Aligner::look(const HostPicture& reference, const HostPicture& distorted) {
    if (!wants_pictures() || !is_worth_searching(reference, distorted)) {
        return;
    }
    search(reference, distorted);
    if (++searches_ ==
        (state_ == State::presumed ? most_searches_against_presumption : most_searches)) {
        finish();
    }
}

void Aligner::finish() {
    if (wants_pictures()) {
        state_ =
            state_ == State::open && rule_ == S2VK_ALIGN_AUTO ? State::undecidable : State::settled;
    }
}

} // namespace s2vk
