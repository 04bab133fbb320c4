#pragma once

#include <memory>
#include <vector>

#include "base/messenger.hpp"
#include "base/thread_pool.hpp"
#include "engine/referee.hpp"

namespace s2vk {

/// Where the pictures to score will be.
enum class Residence { host, device_or_downloaded, device };

/// A Vulkan device that is trusted only as far as it has shown the CPU's results.
class Gpu {
public:
    /// Borrows or opens the device that the settings ask for.
    explicit Gpu(const S2vkSettings& settings, Timekeeping timekeeping = real_timekeeping());
    ~Gpu();

    /// A back end that has passed the self-check. It must not outlive this or its arguments.
    /// Null where the settings leave the choice open and the CPU is faster.
    std::unique_ptr<Backend> make_backend(const Workload& workload, const S2vkSettings& settings,
                                          Residence residence, ThreadPool& pool,
                                          const Messenger& messenger);

private:
    struct State;
    std::unique_ptr<State> state_;
    Timekeeping timekeeping_;
};

/// Whether the settings rule out the CPU back end.
bool demands_gpu(const S2vkSettings& settings);

int list_devices(const char* driver, const std::function<void(const S2vkDeviceInfo&)>& found);

} // namespace s2vk
