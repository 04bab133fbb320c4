#pragma once

#include <array>
#include <vector>

#include "vulkan/image_layout.hpp"

namespace s2vk::vulkan {

/// The most source samples that four neighbouring outputs draw on: each grid's horizontal and
/// vertical count, or zeros where it is not resampled.
using Spans = std::array<uint, 4>;

Spans spans_of(const Conversion& conversion);

/// Whether convert.comp takes this input: it gathers a block's whole span in one thread.
bool device_can_convert(const Conversion& conversion);

/// A ConvertRecord and its tables. `spans` are at least the conversion's own.
std::vector<uint> make_convert_record(const Conversion& conversion, const Spans& spans,
                                      const Plan& plan, const ImageLayout& layout);

} // namespace s2vk::vulkan
