#pragma once

#include <cstddef>
#include <vector>

#include "metric/geometry.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk {

/// The most bytes from one sample of a component to the next.
inline constexpr int max_step = 64;

struct PlaneExtent {
    int rows;
    size_t row_bytes; ///< Up to the end of the last word that is read.
};

/// An entry for each plane of a valid format; a palette is one row of 1024 bytes.
std::vector<PlaneExtent> plane_extents(const S2vkFormat& format);

/// Whether the format has an entry of `components` for 0 to 3.
bool has_component(const S2vkFormat& format, int component);
Size component_size(const S2vkFormat& format, int component);

/// 1, 2 or 4.
int word_bytes(const S2vkComponent& component);

/// The format's range, or the usual one for its model.
S2vkRange range_of(const S2vkFormat& format);

struct Levels {
    float offset; ///< The code of black, or of no colour.
    float span;   ///< Codes from black to white, or across Cb or Cr.
};

Levels levels_of(const S2vkFormat& format, int component);

/// Throws unless the size and the layout are within the limits. `name` starts the error's text.
void check_layout(const S2vkFormat& format, const char* name);

} // namespace s2vk
