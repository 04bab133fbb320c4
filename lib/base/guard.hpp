#pragma once

#include <string>
#include <type_traits>

#include "base/error.hpp"

namespace s2vk {

/// Call inside a catch block: gives the exception's status and puts its cause in `error_text`.
S2vkStatus current_failure(std::string& error_text) noexcept;

/// Runs `body`, which returns a status or nothing, at the C boundary.
template <class Body> S2vkStatus guarded(std::string& error_text, Body&& body) noexcept {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
            body();
            return S2VK_OK;
        } else {
            return body();
        }
    } catch (...) {
        return current_failure(error_text);
    }
}

} // namespace s2vk
