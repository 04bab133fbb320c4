#pragma once

#include <stdexcept>
#include <string>

#include "ssimulacra2_vk.h"

namespace s2vk {

/// A failure whose text names its cause; the C boundary turns it into its status.
class Error : public std::runtime_error {
public:
    Error(S2vkStatus status, const std::string& text) : std::runtime_error(text), status_(status) {}

    [[nodiscard]] S2vkStatus status() const { return status_; }

private:
    S2vkStatus status_;
};

/// Refuses a caller's argument.
inline void require(bool condition, const char* text) {
    if (!condition) {
        throw Error(S2VK_ERROR_INVALID, text);
    }
}

template <class Argument> Argument& required(Argument* argument) {
    if (argument == nullptr) {
        throw Error(S2VK_ERROR_INVALID, "an argument is null");
    }
    return *argument;
}

} // namespace s2vk
