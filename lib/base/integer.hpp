#pragma once

#include <concepts>
#include <type_traits>

namespace s2vk {

template <std::integral T> constexpr T divide_up(T value, std::type_identity_t<T> divisor) {
    return (value + divisor - 1) / divisor;
}

template <std::integral T> constexpr T round_up(T value, std::type_identity_t<T> multiple) {
    return divide_up(value, multiple) * multiple;
}

} // namespace s2vk
