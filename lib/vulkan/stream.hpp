#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "vulkan/device.hpp"

namespace s2vk::vulkan {

using Commands = vk::raii::CommandBuffer;

/// Work for one queue, numbered in the order it was submitted.
/// Destruction waits for that work, so declare a stream after the memory it uses and the streams
/// it waits for.
class Stream {
public:
    Stream(const Device& device, uint32_t family, uint32_t queue_index = 0);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    /// Records and submits one command buffer; gives the moment at which it is complete.
    Moment submit(const std::function<void(const Commands&)>& record,
                  std::span<const Moment> waits = {}, std::vector<Moment> signals = {});

    [[nodiscard]] Moment last() const { return {*timeline_, submitted_}; }
    [[nodiscard]] bool has_reached(Moment moment);
    void wait(Moment moment);

private:
    Commands take_commands();

    const Device& device_;
    QueueId queue_;
    vk::raii::Semaphore timeline_;
    vk::raii::CommandPool pool_;
    std::deque<Commands> used_; ///< those of the latest submissions, oldest first
    uint64_t submitted_ = 0;
    uint64_t known_complete_ = 0;
};

/// Makes all earlier commands' writes visible to all later commands and to the host.
void barrier(const Commands& commands);

} // namespace s2vk::vulkan
