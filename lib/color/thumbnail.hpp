#pragma once

#include <vector>

#include "ssimulacra2_vk.h"

namespace s2vk {

// These take any format that check_layout accepts, with its tags settled or not.

/// The rows that make_thumbnail reads, in rising order, of each plane that has_thumbnail_plane
/// names. They are whole rows of a plane that is not subsampled; a palette is read too.
std::vector<int> thumbnail_rows(const S2vkFormat& format);

bool has_thumbnail_plane(const S2vkFormat& format, int plane);

void make_thumbnail(const S2vkFormat& format, const S2vkPicture& picture, S2vkThumbnail& thumbnail);

} // namespace s2vk
