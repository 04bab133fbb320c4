#pragma once

#include <memory>
#include <vector>

#include "base/messenger.hpp"
#include "base/thread_pool.hpp"
#include "engine/backend.hpp"

namespace s2vk {

/// A Vulkan device that is trusted only as far as it has shown the CPU's results.
class Gpu {
public:
    /// Borrows or opens the device that the settings ask for.
    explicit Gpu(const S2vkSettings& settings);
    ~Gpu();

    /// A back end that has passed the self-check. It must not outlive this or its arguments.
    std::unique_ptr<Backend> make_backend(const Workload& workload, const S2vkSettings& settings,
                                          bool frames_on_device, ThreadPool& pool,
                                          const Messenger& messenger);

private:
    struct State;
    std::unique_ptr<State> state_;
};

int list_devices(const char* driver, const std::function<void(const S2vkDeviceInfo&)>& found);

} // namespace s2vk
