#include "session/scorer.hpp"

#include <cstring>
#include <format>
#include <utility>

namespace s2vk {
namespace {

/// Frames without a score wait behind those in flight; this bounds how many.
constexpr int extra_jobs = 16;

template <class Inputs> auto& format_of(Inputs& inputs, size_t input) {
    return std::cmp_equal(input, inputs.distorted_count) ? inputs.reference
                                                         : inputs.distorted[input];
}

} // namespace

bool is_same_format(const S2vkFormat& one, const S2vkFormat& other) {
    return std::memcmp(&one, &other, sizeof one) == 0;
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
    return true;
}

void Scorer::configure(const Pictures& pictures) {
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
    engine_.configure(inputs_);

    const S2vkSetup& made = *setup();
    engine_.tell(S2VK_INFO, made.backend == S2VK_BACKEND_CPU
                                ? std::format("Back end: cpu ({})", made.device)
                                : std::format("Back end: vulkan ({}), xyb={}{}", made.device,
                                              made.xyb == S2VK_XYB_GPU ? "gpu" : "cpu",
                                              made.emulated_fma != 0 ? ", emulated fma" : ""));
}

S2vkPicture Scorer::view_of(Picture& picture) const {
    if (picture.view.vulkan != nullptr && setup()->xyb != S2VK_XYB_GPU && picture.download) {
        picture.view = picture.download();
    }
    return picture.view;
}

bool Scorer::thumbnail(Picture& picture, bool wait, S2vkThumbnail& thumbnail) {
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
