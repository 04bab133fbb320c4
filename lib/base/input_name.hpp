#pragma once

#include <string>

namespace s2vk {

/// "the distorted input" or "distorted input 2"; "the reference" for the one after the last.
inline std::string input_name(int input, int distorted_count) {
    if (input == distorted_count) {
        return "the reference";
    }
    return distorted_count == 1 ? "the distorted input"
                                : "distorted input " + std::to_string(input);
}

} // namespace s2vk
