#include "report/totals.hpp"

#include "report/row.hpp"

namespace s2vk {
namespace {

using pairing::Seam;
using pairing::Tally;

constexpr std::array<std::pair<const char*, int64_t Tally::*>, 4> counts{
    {{"moved", &Tally::moved},
     {"missing", &Tally::missing},
     {"repeated", &Tally::repeated},
     {"lead_in", &Tally::lead_in}}};

constexpr std::array<std::pair<const char*, std::optional<Seam> Tally::*>, 2> seams{
    {{"first_seam", &Tally::first_seam}, {"last_seam", &Tally::last_seam}}};

} // namespace

void write_tally(Json& summary, size_t input, const Tally& tally) {
    summary[input_key("unpaired", input)] = {{"distorted", tally.unpaired_distorted},
                                             {"reference", tally.unpaired_reference}};
    for (const auto& [key, count] : counts) {
        summary[input_key(key, input)] = tally.*count;
    }
    Json shifts = Json::array();
    for (const auto& [frame, reference_frame, frames] : tally.shifts) {
        shifts.push_back(
            {{"frameNum", frame}, {"refFrameNum", reference_frame}, {"shift", frames}});
    }
    summary[input_key("shifts", input)] = std::move(shifts);
    for (const auto& [key, member] : seams) {
        if (const std::optional<Seam>& seam = tally.*member) {
            Json& entry = summary[input_key(key, input)] = {{"frames", seam->frames}};
            if (seam->reference_frame) {
                entry["refFrameNum"] = *seam->reference_frame;
            }
        }
    }
}

Tally read_tally(const Json& summary, size_t input) {
    const Json& unpaired = summary.at(input_key("unpaired", input));
    Tally tally{.unpaired_distorted = unpaired.at("distorted").get<int64_t>(),
                .unpaired_reference = unpaired.at("reference").get<int64_t>()};
    for (const auto& [key, count] : counts) {
        tally.*count = summary.value(input_key(key, input), int64_t{0});
    }
    for (const Json& shift : summary.value(input_key("shifts", input), Json::array())) {
        tally.shifts.push_back({shift.at("frameNum").get<int64_t>(),
                                shift.at("refFrameNum").get<int64_t>(),
                                shift.at("shift").get<int64_t>()});
    }
    for (const auto& [key, member] : seams) {
        if (const auto entry = summary.find(input_key(key, input)); entry != summary.end()) {
            Seam& seam = (tally.*member).emplace(entry->at("frames").get<int64_t>());
            if (entry->contains("refFrameNum")) {
                seam.reference_frame = entry->at("refFrameNum").get<int64_t>();
            }
        }
    }
    return tally;
}

} // namespace s2vk
