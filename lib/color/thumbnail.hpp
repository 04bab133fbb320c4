#pragma once

#include "ssimulacra2_vk.h"

namespace s2vk {

// These take any format that check_layout accepts, with its tags settled or not.

inline constexpr int thumbnail_row_count = 2 * S2VK_THUMBNAIL_HEIGHT;

/// The rows that make_thumbnail reads of each plane that has_thumbnail_plane names, which is never
/// a subsampled one; a palette is read too. A picture of just these rows has the same thumbnail.
int thumbnail_row(const S2vkFormat& format, int index);

bool has_thumbnail_plane(const S2vkFormat& format, int plane);

struct ThumbnailSource {
    S2vkFormat format;
    S2vkPicture picture;
};

void make_thumbnail(const S2vkFormat& format, const S2vkPicture& picture, S2vkThumbnail& thumbnail);

} // namespace s2vk
