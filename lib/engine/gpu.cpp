#include "engine/gpu.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "engine/self_check.hpp"
#include "engine/vulkan_backend.hpp"

namespace s2vk {
namespace {

using namespace vulkan;

std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

Device open_device(const S2vkSettings& settings) {
    if (settings.borrowed_device != nullptr) {
        return Device(*settings.borrowed_device);
    }
    DeviceChoice choice{text_or_empty(settings.device), text_or_empty(settings.driver)};
    choice.real_gpu_only = !demands_gpu(settings) && choice.driver.empty();
    return Device(choice);
}

/// The ways to run, fastest first.
std::vector<Variant> candidates(const Device& device, const Workload& workload, S2vkXyb xyb,
                                bool frames_on_device) {
    if (std::ranges::any_of(workload.conversions, [](const Conversion& conversion) {
            return conversion.format.profile != nullptr;
        })) {
        xyb = S2VK_XYB_CPU; // where lcms2 runs
    }
    const bool can_convert = std::ranges::all_of(workload.conversions, device_can_convert);
    if (xyb == S2VK_XYB_GPU && !can_convert) {
        throw Error(S2VK_ERROR_UNSUPPORTED,
                    "xyb=gpu cannot shrink a picture more than 17 times; use xyb=auto");
    }
    const bool worth_converting = frames_on_device || device.summary().is_real_gpu;
    const Storage storage = device.has_16bit_storage() ? Storage::bits16 : Storage::packed;
    const Fma own_fma = device.has_shader_fma() ? Fma::promised : Fma::plain;
    std::vector<Variant> variants;
    for (const bool converts : {true, false}) {
        const bool allowed = xyb == S2VK_XYB_AUTO ? !converts || (can_convert && worth_converting)
                                                  : converts == (xyb == S2VK_XYB_GPU);
        if (allowed) {
            variants.push_back({converts, own_fma, storage});
        }
        if (allowed && device.has_float64()) {
            variants.push_back({converts, Fma::emulated, Storage::packed});
        }
    }
    return variants;
}

/// A software device is only ever opened on request. Frames on a device are worth downloading
/// only to avoid an emulation.
bool must_beat_cpu(const Device& device, const S2vkSettings& settings, Residence residence,
                   const Variant& variant) {
    return !demands_gpu(settings) && device.summary().is_real_gpu &&
           (residence == Residence::host ||
            (residence == Residence::device_or_downloaded && variant.fma == Fma::emulated));
}

} // namespace

struct Gpu::State {
    explicit State(const S2vkSettings& settings) : device(open_device(settings)), cache(device) {}

    Device device;
    PipelineCache cache;
};

Gpu::Gpu(const S2vkSettings& settings, Timekeeping timekeeping)
    : state_(std::make_unique<State>(settings)), timekeeping_(std::move(timekeeping)) {}

Gpu::~Gpu() = default;

std::unique_ptr<Backend> Gpu::make_backend(const Workload& workload, const S2vkSettings& settings,
                                           Residence residence, ThreadPool& pool,
                                           const Messenger& messenger) {
    const Device& device = state_->device;
    const std::string& name = device.summary().name;
    const Referee referee(timekeeping_, name + "\n" + device.summary().driver, workload, pool);
    std::shared_ptr<const Kernels> kernels; // the last that were built
    const Referee::MakeBackend racer = [&](const Workload& corner) {
        constexpr int batch_size = 16;
        return make_vulkan_backend(device, kernels, corner, {batch_size, settings.device_memory},
                                   pool);
    };

    std::string fault;
    for (const Variant& variant :
         candidates(device, workload, settings.xyb, residence != Residence::host)) {
        const bool is_emulated = variant.fma == Fma::emulated;
        const bool is_raced = must_beat_cpu(device, settings, residence, variant);
        const auto lost = [&] {
            messenger(S2VK_INFO,
                      is_emulated
                          ? std::format("Using the CPU: {}, and is slower with emulated fma", fault)
                          : "Using the CPU: it is faster than " + name);
            return nullptr;
        };
        // An emulation always follows the same variant with the driver's own fma.
        if (is_raced && (is_emulated ? !referee.might_win(variant, racer)
                                     : referee.is_known_to_lose(variant))) {
            return lost();
        }
        kernels = std::make_shared<const Kernels>(device, state_->cache, workload, variant, pool);
        const Verdict verdict = self_check(device, *kernels, workload, pool);
        state_->cache.save();
        if (verdict != Verdict::agrees) {
            fault = std::format("{} does not give the CPU's {}", name,
                                verdict == Verdict::xyb_differs ? "XYB" : "error sums");
            continue;
        }
        if (is_raced && !referee.wins(variant, racer)) {
            return lost();
        }
        if (!fault.empty()) {
            messenger(S2VK_INFO, std::format("{}; using {}", fault,
                                             is_emulated ? "emulated fma" : "the CPU's XYB"));
        }
        return make_vulkan_backend(device, kernels, workload,
                                   {settings.batch_size, settings.device_memory}, pool);
    }
    throw Error(S2VK_ERROR_DEVICE, "the self-check failed: " + fault);
}

bool demands_gpu(const S2vkSettings& settings) {
    return settings.backend == S2VK_BACKEND_VULKAN || settings.xyb == S2VK_XYB_GPU;
}

int list_devices(const char* driver, const std::function<void(const S2vkDeviceInfo&)>& found) {
    int index = 0;
    for (const DeviceSummary& device : vulkan::list_devices(text_or_empty(driver))) {
        found({index++, device.name.c_str(), device.driver.c_str(), device.is_real_gpu ? 1 : 0});
    }
    return index;
}

} // namespace s2vk
