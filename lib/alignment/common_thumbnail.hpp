#pragma once

#include "alignment/brightness_reader.hpp"

namespace s2vk {

/// The thumbnail of what the picture shows of `area`, where its format places it on a reference of
/// that size. Those of whole pictures would take a crop for motion.
void make_thumbnail_of_area(const HostPicture& picture, Size reference, const S2vkArea& area,
                            S2vkThumbnail& thumbnail);

} // namespace s2vk
