#pragma once

#include <cstddef>
#include <vector>

#include "ssimulacra2_vk.h"

namespace s2vk {

/// A picture's planes in one block of memory, as they are lent, uploaded and read by the shaders.
struct PictureLayout {
    struct Plane {
        size_t offset;
        size_t pitch;
        size_t row_bytes;
        int rows;
        int texels; ///< In a row, when the plane is a Vulkan image.
        int texel_bytes;

        bool operator==(const Plane&) const = default;
    };

    explicit PictureLayout(const S2vkFormat& format);

    /// Throws unless a picture in host memory has each of these planes, with whole rows.
    void check(const S2vkPicture& picture) const;

    /// The planes of a picture that starts at `memory`.
    [[nodiscard]] S2vkBuffer view(std::byte* memory) const;

    /// Copies one of `part_count` shares of each plane's rows to a picture at `memory`, which is
    /// aligned to 16 bytes.
    void copy(const S2vkPicture& picture, std::byte* memory, int part = 0,
              int part_count = 1) const;

    bool operator==(const PictureLayout&) const = default;

    std::vector<Plane> planes;
    size_t bytes = 0; ///< Keeps a following picture aligned.
};

} // namespace s2vk
