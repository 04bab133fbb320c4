#pragma once

#include <chrono>
#include <optional>

#include "vulkan/stream.hpp"

namespace s2vk::vulkan {

/// Times work on the compute queue by the device's own clock.
class Stopwatch {
public:
    explicit Stopwatch(const Device& device);

    void start(const Commands& commands) const;
    void stop(const Commands& commands) const;

    /// Once both have run. Empty where the queue has no clock.
    [[nodiscard]] std::optional<std::chrono::duration<double>> read() const;

private:
    uint32_t bits_;
    double nanoseconds_per_tick_;
    vk::raii::QueryPool stamps_;
};

} // namespace s2vk::vulkan
