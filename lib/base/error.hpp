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

} // namespace s2vk
