#include "session/scorer.hpp"

#include <algorithm>
#include <cstring>
#include <format>
#include <utility>

#include "alignment/common_thumbnail.hpp"
#include "color/area.hpp"
#include "color/format.hpp"

namespace s2vk {
namespace {

/// Frames without a score wait behind those in flight; this bounds how many.
constexpr int extra_jobs = 16;

template <class Inputs> auto& format_of(Inputs& inputs, size_t input) {
    return std::cmp_equal(input, inputs.distorted_count) ? inputs.reference
                                                         : inputs.distorted[input];
}

static_assert(std::has_unique_object_representations_v<S2vkInputs>);

bool differ_only_in_fields(S2vkInputs one, const S2vkInputs& other) {
    for (int input = 0; input <= one.distorted_count; ++input) {
        format_of(one, input).interlaced = format_of(other, input).interlaced;
    }
    return std::memcmp(&one, &other, sizeof one) == 0;
}

} // namespace

bool is_same_format(const S2vkFormat& one, const S2vkFormat& other) {
    return std::memcmp(&one, &other, sizeof one) == 0;
}

S2vkPicture Picture::host_view() {
    if (view.vulkan != nullptr && !downloaded) {
        downloaded = download();
    }
    return downloaded.value_or(view);
}

Scorer::Scorer(const S2vkSettings& settings)
    : draws_heat_maps_(settings.heat_map != 0), engine_(settings) {}

bool Scorer::suits(const Pictures& pictures) const {
    for (size_t input = 0; input < pictures.size(); ++input) {
        const Picture* picture = pictures[input].get();
        if (picture != nullptr && (!is_same_format(picture->format, format_of(inputs_, input)) ||
                                   (picture->view.vulkan != nullptr && inputs_.on_device == 0))) {
            return false;
        }
    }
    return !is_tentative_;
}

void Scorer::configure(const Pictures& pictures, bool tentative) {
    const S2vkInputs before = inputs_;
    const S2vkFormat& reference = pictures.back()->format;
    const bool reshaped =
        reference.width != inputs_.reference.width || reference.height != inputs_.reference.height;
    inputs_.distorted_count = static_cast<int>(pictures.size()) - 1;
    for (size_t input = 0; input < pictures.size(); ++input) {
        if (const Picture* picture = pictures[input].get()) {
            format_of(inputs_, input) = picture->format;
            inputs_.on_device |= static_cast<int>(picture->view.vulkan != nullptr);
        } else if (reshaped) {
            // An input that is absent for now must not fail for its old shape.
            format_of(inputs_, input) = reference;
        }
    }
    engine_.set_can_download(std::ranges::all_of(
        pictures, [](const auto& picture) { return !picture || picture->has_host_view(); }));
    // Until it succeeds, no pictures suit it.
    const bool was_tentative = std::exchange(is_tentative_, true);
    if (!was_tentative && !tentative && differ_only_in_fields(before, inputs_)) {
        engine_.switch_fields(inputs_);
        is_tentative_ = false;
        return;
    }
    engine_.configure(inputs_, /*quietly=*/tentative);
    if (tentative) {
        return;
    }
    is_tentative_ = false;

    const S2vkSetup& made = *setup();
    engine_.tell(S2VK_INFO, made.backend == S2VK_BACKEND_CPU
                                ? std::format("Back end: cpu ({})", made.device)
                                : std::format("Back end: vulkan ({}), xyb={}{}", made.device,
                                              made.xyb == S2VK_XYB_GPU ? "gpu" : "cpu",
                                              made.emulated_fma != 0 ? ", emulated fma" : ""));
}

S2vkPicture Scorer::view_of(Picture& picture) const {
    if (picture.view.vulkan != nullptr && setup()->xyb != S2VK_XYB_GPU && picture.download) {
        picture.view = picture.host_view();
    }
    return picture.view;
}

bool Scorer::thumbnail(int input, Picture& picture, bool wait, S2vkThumbnail& thumbnail) {
    const S2vkFormat& expected = format_of(inputs_, input);
    if (is_cut(inputs_) && size_of(picture.format) == size_of(expected) &&
        picture.has_host_view()) {
        HostPicture placed{picture.format, picture.host_view()};
        placed.format.placement = expected.placement;
        check_layout(placed.format, "the picture");
        PictureLayout(placed.format).check(placed.planes);
        make_thumbnail_of_area(placed, size_of(inputs_.reference), setup()->area, thumbnail);
        return true;
    }
    return engine_.thumbnail(picture.format, view_of(picture), wait, thumbnail) == S2VK_OK;
}

bool Scorer::submit(const Pictures& pictures, int64_t tag) {
    if (std::ssize(jobs_) >= setup()->capacity + extra_jobs) {
        return false;
    }
    Scored job{pictures};
    if (pictures.back()) {
        S2vkSubmission submission{};
        submission.tag = tag;
        submission.reference = view_of(*pictures.back());
        for (size_t input = 0; input + 1 < pictures.size(); ++input) {
            submission.distorted[input] =
                pictures[input] ? view_of(*pictures[input]) : S2vkPicture{};
        }
        if (draws_heat_maps_ && pictures[0]) {
            submission.heat_map_stride = ptrdiff_t{3} * inputs_.reference.width;
            job.heat_map.resize(submission.heat_map_stride * inputs_.reference.height);
            submission.heat_map = job.heat_map.data();
        }
        if (engine_.submit(submission) == S2VK_AGAIN) {
            return false;
        }
    }
    jobs_.push_back(std::move(job));
    return true;
}

std::optional<Scored> Scorer::collect(bool wait) {
    if (jobs_.empty() ||
        (jobs_[0].pictures.back() && engine_.receive(wait, jobs_[0].result) != S2VK_OK)) {
        return std::nullopt;
    }
    Scored job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
}

} // namespace s2vk
