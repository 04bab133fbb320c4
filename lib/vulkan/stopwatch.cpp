#include "vulkan/stopwatch.hpp"

namespace s2vk::vulkan {

Stopwatch::Stopwatch(const Device& device)
    : bits_(device.timestamp_bits()),
      nanoseconds_per_tick_(device.properties().limits.timestampPeriod),
      stamps_(device.handle(), {.queryType = vk::QueryType::eTimestamp, .queryCount = 2}) {}

void Stopwatch::start(const Commands& commands) const {
    if (bits_ > 0) {
        commands.resetQueryPool(*stamps_, 0, 2);
        commands.writeTimestamp2(vk::PipelineStageFlagBits2::eAllCommands, *stamps_, 0);
    }
}

void Stopwatch::stop(const Commands& commands) const {
    if (bits_ > 0) {
        commands.writeTimestamp2(vk::PipelineStageFlagBits2::eAllCommands, *stamps_, 1);
    }
}

std::optional<std::chrono::duration<double>> Stopwatch::read() const {
    if (bits_ == 0) {
        return std::nullopt;
    }
    using Flag = vk::QueryResultFlagBits;
    // Older headers give a pair here, and newer ones a struct.
    const auto [status, stamps] =
        stamps_.getResult<std::array<uint64_t, 2>>(0, 2, sizeof(uint64_t), Flag::e64 | Flag::eWait);
    const uint64_t ticks = (stamps[1] - stamps[0]) & (~uint64_t{0} >> (64 - bits_));
    return std::chrono::duration<double, std::nano>(static_cast<double>(ticks) *
                                                    nanoseconds_per_tick_);
}

} // namespace s2vk::vulkan
