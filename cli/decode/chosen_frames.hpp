#pragma once

#include <span>

#include "decode/input.hpp"
#include "interruption.hpp"

namespace s2vk {

/// Gives `take` what `next` gives at each of these rising counts, as far as it goes.
template <class Next, class Take>
void pick(std::span<const int64_t> numbers, const Next& next, const Take& take) {
    for (int64_t number = 0; !numbers.empty(); ++number) {
        throw_if_interrupted();
        auto item = next();
        if (!item) {
            return;
        }
        if (number == numbers.front()) {
            take(std::move(*item));
            numbers = numbers.subspan(1);
        }
    }
}

/// Decodes the frames with these rising numbers, as a run numbers them. With `seeks`, and where the
/// input allows, it starts at the key frame before each.
void decode_chosen(const Input& input, std::span<const int64_t> numbers, bool seeks, int threads,
                   const std::function<void(DecodedFrame)>& take);

} // namespace s2vk
