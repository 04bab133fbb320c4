#include "session/notes.hpp"

#include <algorithm>
#include <format>

#include "color/area.hpp"
#include "pairing/refusal.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

/// The log lists them all.
constexpr size_t most_shifts_told = 5;

std::string frames(int64_t count) {
    return std::format("{} frame{}", count, count == 1 ? "" : "s");
}

std::string option(Syntax syntax, std::string name, const std::string& value) {
    if (syntax == Syntax::filter) {
        return name + "=" + value;
    }
    std::ranges::replace(name, '_', '-');
    return "--" + name + " " + value;
}

} // namespace

std::vector<S2vkNote> notes_of(int input, const pairing::Tally& tally) {
    using pairing::make_note;
    std::vector<S2vkNote> notes;
    for (const auto& [kind, count] : {std::pair{S2VK_NOTE_MISSING, tally.missing},
                                      {S2VK_NOTE_REPEATED, tally.repeated},
                                      {S2VK_NOTE_LEAD_IN, tally.lead_in}}) {
        if (count > 0) {
            notes.push_back(make_note(kind, input, count));
        }
    }
    const size_t told = std::min(tally.shifts.size(), most_shifts_told);
    for (const pairing::Shift& shift : std::span(tally.shifts).first(told)) {
        notes.push_back(
            make_note(S2VK_NOTE_SHIFT, input, shift.frames, shift.frame, shift.reference_frame));
    }
    if (told < tally.shifts.size()) {
        notes.push_back(make_note(S2VK_NOTE_MORE_SHIFTS, input, std::ssize(tally.shifts) - told));
    }
    if (tally.unpaired_distorted > tally.lead_in || tally.unpaired_reference > tally.missing) {
        notes.push_back(make_note(S2VK_NOTE_UNPAIRED, input, 0, tally.unpaired_distorted,
                                  tally.unpaired_reference));
    }
    return notes;
}

std::vector<S2vkNote> notes_of_subsampling(int step) {
    if (step < 2 || step % 2 != 0) {
        return {};
    }
    return {pairing::make_note(S2VK_NOTE_EVEN_STEP, 0, step)};
}

std::string word(const S2vkNote& note, const std::string& name, Syntax syntax) {
    const auto [kind, input, count, frame, reference, text, area, whole] = note;
    const std::string out_of_step =
        std::format("the inputs are out of step: frame {} of {} is frame {} of the reference. ",
                    frame, name, reference);
    const std::string regardless = option(syntax, "sync", "time") + " pairs by time regardless";
    const std::string sizes = std::format("{} is {}x{} and the reference {}x{}", name, area.width,
                                          area.height, whole.width, whole.height);
    const std::string filter_reference =
        syntax == Syntax::filter ? "Put the filters that made the encode on the reference, such as "
                                 : "Give the filters that made the encode, such as --ref-vf ";
    switch (kind) {
    case S2VK_NOTE_SHIFT:
        return std::format("{} {} from its frame {}, which shows reference frame {}", name,
                           count == 0 ? "is back in step"
                                      : std::format("runs {} {}", frames(std::abs(count)),
                                                    count > 0 ? "early" : "late"),
                           frame, reference);
    case S2VK_NOTE_MORE_SHIFTS:
        return std::format("{} shifts {} more times, as its log lists", name, count);
    case S2VK_NOTE_LEAD_IN:
        return std::format("{} opens with {} of lead-in, not scored", name, frames(count));
    case S2VK_NOTE_MISSING:
        return std::format("{} is missing {}", name, frames(count));
    case S2VK_NOTE_REPEATED:
        return std::format("{} repeats {} while the reference moves on", name, frames(count));
    case S2VK_NOTE_UNPAIRED:
        return std::format("{} of {} and {} of the reference have no partner and were not scored",
                           frames(frame), name, reference);
    case S2VK_NOTE_EVEN_STEP:
        return std::format("an even step meets the frames that encoders favour, so scores can "
                           "read several points high. Use an odd one, such as {}",
                           option(syntax, "n_subsample", std::to_string(count + 1)));
    case S2VK_NOTE_NEEDS_OFFSET:
        return out_of_step + std::format("They start at different pictures, so use {}. {}",
                                         option(syntax, "offset", std::to_string(count)),
                                         regardless);
    case S2VK_NOTE_NEEDS_INDEX:
        return out_of_step +
               "They match number for number, so a frame rate or some timestamps are wrong. Use " +
               option(syntax, "sync", "index");
    case S2VK_NOTE_OUT_OF_STEP:
        return out_of_step +
               "A stretch was cut or added before that, and the timestamps hide it. " + regardless;
    case S2VK_NOTE_NO_FRAMES:
        return std::format("nothing to score: {} has no frames{}", name,
                           count > 0 ? " after those that are skipped" : "");
    case S2VK_NOTE_FIRST_TIME_MISSED:
        return std::format("the first frame of {} is at {} s, after its first_time", name,
                           fixed(static_cast<double>(count) / 1e6));
    case S2VK_NOTE_CHECK_FAILED:
        return std::format("the frame of {} at check_time is number {}, but check_frame says {}",
                           name, frame, count);
    case S2VK_NOTE_NEEDS_ALIGN:
        return std::format("{}, and the pictures do not show whether it was scaled, or was cropped "
                           "or padded. Use {} to scale it to the reference, or {} to score the "
                           "area that they share (perhaps {})",
                           sizes, option(syntax, "align", "scale"), option(syntax, "align", "crop"),
                           area_name(intersection(area, whole)));
    case S2VK_NOTE_OUT_OF_SHAPE:
        return std::format("{}: it is scaled out of shape, to another display aspect ratio. Use {} "
                           "to stretch it back",
                           sizes, option(syntax, "align", "scale"));
    case S2VK_NOTE_DEINTERLACED:
        return std::format("the reference is interlaced and {} was deinterlaced, so the score "
                           "would measure the deinterlacer. {}bwdif (bwdif=0 keeps the frame rate)",
                           name, filter_reference);
    case S2VK_NOTE_TELECINED:
        return std::format("the reference is telecined and {} is its film, so their frames show "
                           "different moments. {}fieldmatch,decimate",
                           name, filter_reference);
    }
    return {};
}

} // namespace s2vk
