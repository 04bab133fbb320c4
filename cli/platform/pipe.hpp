#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace s2vk::platform {

/// The reading end of a pipe, whose writer may be silent. Failures are std::system_errors with an
/// errno value.
class Pipe {
public:
    /// "-" is standard input.
    explicit Pipe(const std::string& name);

    /// The number of bytes, which is 0 at the end; or nothing, if none came in that time.
    std::optional<size_t> read(std::span<uint8_t> data, std::chrono::milliseconds patience);

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace s2vk::platform
