#include "session/inspector.hpp"

#include <algorithm>

#include "base/input_name.hpp"
#include "color/area.hpp"
#include "color/format.hpp"
#include "pairing/refusal.hpp"

namespace s2vk {
namespace {

void refuse_if_unplaced(const Aligner& aligner, int input) {
    const bool is_stretched = aligner.state() == Aligner::State::out_of_shape;
    if (is_stretched || aligner.state() == Aligner::State::undecidable) {
        S2vkNote note = pairing::make_note(
            is_stretched ? S2VK_NOTE_OUT_OF_SHAPE : S2VK_NOTE_NEEDS_ALIGN, input);
        note.area = aligner.best_crop();
        note.reference_area = aligner.whole_reference();
        throw pairing::Refusal(note);
    }
}

void place(Picture& picture, const S2vkFormat& reference, const Aligner* aligner) {
    const bool is_usual =
        aligner == nullptr || (aligner->placement() == aligner->whole_reference() &&
                               have_same_shape(reference, picture.format));
    // Other threads may be reading a format that needs no change.
    if (const S2vkArea area = is_usual ? S2vkArea{} : aligner->placement();
        picture.format.placement != area) {
        picture.format.placement = area;
    }
}

bool can_look(const Pictures& pictures, int input) {
    const int count = static_cast<int>(pictures.size()) - 1;
    return std::ranges::all_of(std::array{count, input}, [&](int each) {
        check_layout(pictures[each]->format, input_name(each, count).c_str());
        return pictures[each]->has_host_view();
    });
}

HostPicture on_host(Picture& picture) {
    const S2vkPicture planes = picture.host_view();
    PictureLayout(picture.format).check(planes);
    return {picture.format, planes};
}

} // namespace

RateRatios rate_ratios_of(const pairing::Group& group) {
    RateRatios ratios{};
    for (size_t input = 0; group.reference && input < group.distorted.size(); ++input) {
        if (const auto& decision = group.distorted[input];
            decision && decision->frame->interval > 0) {
            ratios[input] = group.reference->interval / decision->frame->interval;
        }
    }
    return ratios;
}

Inspector::Inspector(S2vkAlign align) : align_(align) {
    require(static_cast<unsigned>(align) <= S2VK_ALIGN_CROP, "align is none of its values");
}

Aligner* Inspector::aligner_for(int input, const S2vkFormat& reference,
                                const S2vkFormat& distorted) {
    if (size_of(reference) == size_of(distorted)) {
        return nullptr;
    }
    std::vector<Aligner>& aligners = inputs_[input].aligners;
    const auto known = std::ranges::find_if(
        aligners, [&](const Aligner& aligner) { return aligner.is_for(reference, distorted); });
    return known != aligners.end() ? &*known : &aligners.emplace_back(align_, reference, distorted);
}

bool Inspector::guess(Pictures& pictures) const {
    Picture* reference = pictures.back().get();
    bool is_likely = true;
    for (int input = 0; reference != nullptr && input + 1 < std::ssize(pictures); ++input) {
        Picture* picture = pictures[input].get();
        if (picture == nullptr || size_of(picture->format) == size_of(reference->format)) {
            continue;
        }
        Aligner aligner(align_, reference->format, picture->format);
        if (aligner.state() == Aligner::State::open && can_look(pictures, input)) {
            aligner.look(on_host(*reference), on_host(*picture));
        }
        place(*picture, reference->format, &aligner);
        is_likely = is_likely && (aligner.state() == Aligner::State::presumed ||
                                  aligner.state() == Aligner::State::settled);
    }
    return is_likely;
}

void Inspector::look(Pictures& pictures, const RateRatios& rate_ratios) {
    Picture* reference = pictures.back().get();
    for (int input = 0; reference != nullptr && input + 1 < std::ssize(pictures); ++input) {
        Picture* picture = pictures[input].get();
        if (picture == nullptr) {
            continue;
        }
        Aligner* aligner = aligner_for(input, reference->format, picture->format);
        if (aligner != nullptr && aligner->wants_pictures() && can_look(pictures, input)) {
            aligner->look(on_host(*reference), on_host(*picture));
            refuse_if_unplaced(*aligner, input);
        }
        place(*picture, reference->format, aligner);

        FieldCheck& fields = inputs_[input].fields;
        if (fields.wants(reference->format, rate_ratios[input]) && can_look(pictures, input) &&
            fields.finds_deinterlacing(on_host(*reference), on_host(*picture))) {
            throw pairing::Refusal(pairing::make_note(
                is_film_rate(rate_ratios[input]) ? S2VK_NOTE_TELECINED : S2VK_NOTE_DEINTERLACED,
                input));
        }
    }
}

bool Inspector::is_settled() const {
    return std::ranges::none_of(inputs_, [](const Input& input) {
        return std::ranges::any_of(input.aligners, &Aligner::wants_pictures);
    });
}

void Inspector::finish() {
    for (int input = 0; input < S2VK_MAX_DISTORTED; ++input) {
        for (Aligner& aligner : inputs_[input].aligners) {
            aligner.finish();
            refuse_if_unplaced(aligner, input);
        }
    }
}

} // namespace s2vk
