#include "vulkan/stream.hpp"

namespace s2vk::vulkan {
namespace {

constexpr vk::SemaphoreTypeCreateInfo timeline_type{.semaphoreType = vk::SemaphoreType::eTimeline};

} // namespace

Stream::Stream(const Device& device, uint32_t family, uint32_t queue_index)
    : device_(device), queue_{family, queue_index},
      timeline_(device.handle(), {.pNext = &timeline_type}),
      pool_(device.handle(), {.flags = vk::CommandPoolCreateFlagBits::eResetCommandBuffer,
                              .queueFamilyIndex = family}) {}

Stream::~Stream() {
    try {
        wait(last());
        // Mesa 22 touches the semaphores that a submission waited for after it has signalled its
        // own, and their streams are about to destroy them.
        if (submitted_ > 0) {
            device_.settle(queue_);
        }
    } catch (const vk::SystemError&) { // NOLINT(bugprone-empty-catch): a lost device is idle
    }
}

Commands Stream::take_commands() {
    if (!used_.empty() && has_reached({*timeline_, submitted_ - used_.size() + 1})) {
        Commands oldest = std::move(used_.front());
        used_.pop_front();
        return oldest;
    }
    return std::move(device_.handle().allocateCommandBuffers(
        {.commandPool = *pool_, .commandBufferCount = 1})[0]);
}

Moment Stream::submit(const std::function<void(const Commands&)>& record,
                      std::span<const Moment> waits, std::vector<Moment> signals) {
    const Commands& commands = used_.emplace_back(take_commands());
    try {
        commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
        record(commands);
        commands.end();
        signals.push_back({*timeline_, submitted_ + 1});
        device_.submit(queue_, *commands, waits, signals);
    } catch (...) {
        used_.pop_back();
        throw;
    }
    ++submitted_;
    return last();
}

bool Stream::has_reached(Moment moment) {
    if (known_complete_ < moment.value) {
        known_complete_ = timeline_.getCounterValue();
    }
    return known_complete_ >= moment.value;
}

void Stream::wait(Moment moment) {
    static_cast<void>(device_.handle().waitSemaphores(
        {.semaphoreCount = 1, .pSemaphores = &moment.semaphore, .pValues = &moment.value},
        forever));
    known_complete_ = std::max(known_complete_, moment.value);
}

void barrier(const Commands& commands) {
    using Stage = vk::PipelineStageFlagBits2;
    using Access = vk::AccessFlagBits2;
    const vk::MemoryBarrier2 everything{.srcStageMask = Stage::eAllCommands,
                                        .srcAccessMask = Access::eMemoryWrite,
                                        .dstStageMask = Stage::eAllCommands | Stage::eHost,
                                        .dstAccessMask = Access::eMemoryRead |
                                                         Access::eMemoryWrite | Access::eHostRead};
    commands.pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &everything});
}

} // namespace s2vk::vulkan
