#include "scoring/gpus.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "base/error.hpp"
#include "decode/cuda.hpp"

namespace s2vk {
namespace {

using vulkan::DeviceSummary;
using vulkan::Vendor;

/// The variables by which Slurm names a job's GPUs, as a list of numbers among the vendor's.
constexpr std::array<std::pair<Vendor, const char*>, 3> visibility_variables{
    {{Vendor::nvidia, "CUDA_VISIBLE_DEVICES"},
     {Vendor::amd, "ROCR_VISIBLE_DEVICES"},
     {Vendor::intel, "ZE_AFFINITY_MASK"}}};

const char* visible_list(Vendor vendor) {
    const auto* found =
        std::ranges::find(visibility_variables, vendor, &std::pair<Vendor, const char*>::first);
    return found == visibility_variables.end() ? nullptr : std::getenv(found->second);
}

bool is_slurm_job() {
    return std::getenv("SLURM_JOB_ID") != nullptr;
}

} // namespace

bool gpus_are_allotted() {
    return is_slurm_job() ||
           std::ranges::any_of(visibility_variables | std::views::keys,
                               [](Vendor vendor) { return visible_list(vendor) != nullptr; });
}

std::vector<DeviceSummary>
allotted(std::vector<DeviceSummary> devices,
         const std::function<std::vector<vulkan::Uuid>()>& cuda_devices) {
    std::map<Vendor, int> seen;
    std::erase_if(devices, [&](const DeviceSummary& device) {
        const std::string ordinal = std::to_string(seen[device.vendor]++);
        const char* list = visible_list(device.vendor);
        if (list == nullptr) {
            return device.is_real_gpu && is_slurm_job();
        }
        // CUDA numbers the GPUs in an order of its own, and also takes their UUIDs.
        return device.vendor == Vendor::nvidia
                   ? std::ranges::count(cuda_devices(), device.uuid) == 0
                   : ("," + std::string(list) + ",").find("," + ordinal + ",") == std::string::npos;
    });
    return devices;
}

Gpus::Gpus(const ScoreRequest& request, bool stays_on_cpu, bool is_long, Console& console)
    : request_(request), stays_on_cpu_(stays_on_cpu), is_long_(is_long), console_(console),
      chosen_(std::async(std::launch::deferred, &Gpus::choose, this)),
      first_(std::async(std::launch::async, &Gpus::open_first, this)) {}

std::vector<DeviceSummary> Gpus::choose() const {
    std::vector<DeviceSummary> devices;
    try {
        devices = vulkan::list_devices(request_.driver);
    } catch (const std::runtime_error&) {
        return {}; // the engine tells why
    }
    std::vector<DeviceSummary> gpus;
    gpus.reserve(request_.devices.size());
    for (const std::string& name : request_.devices) {
        gpus.push_back(vulkan::choose_device(devices, {.device = name}));
    }
    if (!gpus.empty()) {
        return gpus;
    }
    devices = allotted(std::move(devices), cuda_devices);
    const bool takes_software = request_.engine.backend == S2VK_BACKEND_VULKAN ||
                                request_.engine.xyb == S2VK_XYB_GPU || !request_.driver.empty();
    std::erase_if(devices, [&](const DeviceSummary& device) {
        return device.rank == 0 || !(device.is_real_gpu || takes_software);
    });
    if (!devices.empty()) {
        const std::string best = vulkan::choose_device(devices, {}).name;
        std::erase_if(devices, [&](const DeviceSummary& device) { return device.name != best; });
    }
    return devices;
}

S2vkSettings Gpus::settings(const std::string& device) const {
    S2vkSettings made = request_.engine;
    made.device = device.c_str();
    made.driver = request_.driver.c_str();
    made.message_opaque = &console_;
    made.message = [](void* console, S2vkSeverity severity, const char* text) {
        severity == S2VK_WARNING
            ? static_cast<Console*>(console)->show(std::string("Warning: ") + text)
            : static_cast<Console*>(console)->detail(text);
    };
    return made;
}

std::unique_ptr<Scorer> Gpus::open_first() const {
    std::string device = request_.devices.empty() ? "" : request_.devices.front();
    bool is_on_cpu = stays_on_cpu_ || request_.engine.backend == S2VK_BACKEND_CPU;
    if (!is_on_cpu && device.empty() && gpus_are_allotted()) {
        is_on_cpu = chosen().empty();
        device = is_on_cpu ? "" : std::to_string(chosen().front().index);
    }
    S2vkSettings wanted = settings(device);
    if (is_on_cpu && wanted.backend == S2VK_BACKEND_VULKAN) {
        throw Error(S2VK_ERROR_DEVICE,
                    "this job was given no Vulkan device; name one with --device");
    }
    wanted.backend = is_on_cpu ? S2VK_BACKEND_CPU : wanted.backend;
    return std::make_unique<Scorer>(wanted);
}

Scorer& Gpus::first_scorer() {
    Scorer& scorer = *first_.get();
    while (scorer.collect(/*wait=*/true)) {
    }
    return scorer;
}

size_t Gpus::more_scorers() const {
    const bool may_have_more =
        request_.engine.backend != S2VK_BACKEND_CPU &&
        (request_.devices.size() > 1 || (request_.devices.empty() && is_long_));
    return may_have_more ? std::max<size_t>(chosen().size(), 1) - 1 : 0;
}

std::unique_ptr<Scorer> Gpus::open_another(size_t index) const {
    const std::string device = std::to_string(chosen().at(index + 1).index);
    return std::make_unique<Scorer>(settings(device));
}

} // namespace s2vk
