#pragma once

#include "report/json.hpp"
#include "report_page/gallery.hpp"

/// What the page is told of one clip. data.d.ts declares its shape, and NaN is printed as null.
namespace s2vk {

/// The pairs that the page has figures for. It opens with the first.
std::vector<Contest> contests_to_show(const Study& study);

/// All but the viewer. `most_points` is shared by the encodes' lines over time.
Json clip_json(const Study& study, std::span<const Contest> contests, size_t most_points);

Json viewer_json(const Study& study, const Gallery& gallery);

} // namespace s2vk
