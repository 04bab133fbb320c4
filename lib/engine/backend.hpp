#pragma once

#include <functional>
#include <optional>

#include "color/thumbnail.hpp"
#include "workload/workload.hpp"

namespace s2vk {

/// Scores a workload's submissions in order. Destruction waits for work that has started.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// Fills in all but the inputs.
    virtual void describe(S2vkSetup& setup) const = 0;

    /// False where a result must be taken first.
    virtual bool submit(const S2vkSubmission& submission) = 0;

    /// Whether take() would not wait. Both need a submission in flight.
    virtual bool is_ready() = 0;
    virtual S2vkResult take() = 0;

    /// Blocks for a while that suits the oldest submission, which must be in flight. It may run
    /// while another thread uses or destroys the back end.
    using Pause = std::function<void()>;
    virtual Pause pause() = 0;

    virtual void flush() = 0;
    virtual S2vkBuffer lend(int input) = 0;

    /// A host picture with the frame's thumbnail, valid until the next call, once it has arrived.
    virtual std::optional<ThumbnailSource>
    fetch_for_thumbnail(S2vkVulkanFrame& frame, const S2vkFormat& format, bool wait) = 0;
};

} // namespace s2vk
