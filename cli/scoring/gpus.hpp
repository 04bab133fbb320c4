#pragma once

#include <future>

#include "scoring/console.hpp"
#include "scoring/request.hpp"
#include "session/scorer.hpp"
#include "vulkan/device_list.hpp"

namespace s2vk {

/// Whether a scheduler, or the user's environment, has set aside only some of the GPUs.
bool gpus_are_allotted();

/// Those of `devices` that are set aside. `cuda_devices` is called only where it is needed.
std::vector<vulkan::DeviceSummary>
allotted(std::vector<vulkan::DeviceSummary> devices,
         const std::function<std::vector<vulkan::Uuid>()>& cuda_devices);

/// The GPUs of a run, and an engine on each. They open side by side with the first decoding.
class Gpus {
public:
    /// With `stays_on_cpu`, the engine is the CPU's. `is_long` says that more GPUs would pay.
    Gpus(const ScoreRequest& request, bool stays_on_cpu, bool is_long, Console& console);

    /// Those that the user named, or else the best and its likes. Waits until they are known.
    [[nodiscard]] const std::vector<vulkan::DeviceSummary>& chosen() const { return chosen_.get(); }

    /// The engine that every run has, with nothing in flight. Waits until it is open.
    Scorer& first_scorer();

    /// An engine on each GPU but the first.
    [[nodiscard]] size_t more_scorers() const;
    [[nodiscard]] std::unique_ptr<Scorer> open_another(size_t index) const;

private:
    [[nodiscard]] std::vector<vulkan::DeviceSummary> choose() const;
    [[nodiscard]] S2vkSettings settings(const std::string& device) const;
    [[nodiscard]] std::unique_ptr<Scorer> open_first() const;

    const ScoreRequest& request_;
    bool stays_on_cpu_;
    bool is_long_;
    Console& console_;
    std::shared_future<std::vector<vulkan::DeviceSummary>> chosen_;
    std::shared_future<std::unique_ptr<Scorer>> first_;
};

} // namespace s2vk
