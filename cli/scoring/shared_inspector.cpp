#include "scoring/shared_inspector.hpp"

#include "alignment/common_thumbnail.hpp"
#include "color/area.hpp"
#include "color/thumbnail.hpp"
#include "decode/frame_index.hpp"

namespace s2vk {

SharedInspector::SharedInspector(const Run& run, std::function<Pictures()> first_frames)
    : inspector_(run.request.align),
      opening_(std::async(std::launch::deferred,
                          [this, get = std::move(first_frames)] { return place(get()); })) {
    const AVRational reference = run.inputs.back().stream.frame_rate;
    for (size_t input = 0; input + 1 < run.inputs.size(); ++input) {
        if (const AVRational rate = run.inputs[input].stream.frame_rate;
            rate.num > 0 && reference.num > 0) {
            rate_ratios_[input] = av_q2d(rate) / av_q2d(reference);
        }
    }
}

SharedInspector::Opening SharedInspector::place(const Pictures& first_frames) {
    Opening opening;
    for (const std::shared_ptr<Picture>& picture : first_frames) {
        opening.examples.push_back(std::make_shared<Picture>(*picture));
    }
    if (!inspector_.guess(opening.examples)) {
        throw NeedsOnePass("the first frames do not show whether an input is scaled or cropped");
    }
    opening.formats.reference = opening.examples.back()->format;
    for (int& count = opening.formats.distorted_count; count + 1 < std::ssize(first_frames);
         ++count) {
        opening.formats.distorted[count] = opening.examples[count]->format;
    }
    // Or a pair that was wrongly foretold could settle it, and in a pan wrongly.
    if (is_cut(opening.formats)) {
        inspector_.look(opening.examples, {});
    }
    return opening;
}

void SharedInspector::note_first_frames_are_not_partners() const {
    if (is_cut(opening_.get().formats)) {
        throw NeedsOnePass("an input is cropped, and its first frame is not the reference's");
    }
}

void SharedInspector::draw_thumbnail(size_t input, const Picture& picture,
                                     S2vkThumbnail& thumbnail) const {
    if (const S2vkInputs& formats = opening_.get().formats; is_cut(formats)) {
        make_thumbnail_of_area({examples()[input]->format, picture.view},
                               size_of(formats.reference), common_area(formats), thumbnail);
    } else {
        make_thumbnail(picture.format, picture.view, thumbnail);
    }
}

void SharedInspector::look(Pictures& pictures) {
    const Pictures& expected = examples();
    const std::scoped_lock lock(mutex_);
    inspector_.look(pictures, rate_ratios_);
    for (size_t input = 0; input < pictures.size(); ++input) {
        if (pictures[input] &&
            pictures[input]->format.placement != expected[input]->format.placement) {
            throw NeedsOnePass("the first frames did not show how an input is cropped");
        }
    }
}

void SharedInspector::finish() {
    const std::scoped_lock lock(mutex_);
    inspector_.finish();
}

} // namespace s2vk
