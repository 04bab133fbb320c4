#include "vulkan/device.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/scope_exit.hpp"
#include "vulkan/driver.hpp"

namespace s2vk::vulkan {
namespace {

constexpr uint32_t max_transfer_queues = 2;

std::optional<uint32_t> find_family(const std::vector<vk::QueueFamilyProperties>& families,
                                    vk::QueueFlags wanted, vk::QueueFlags unwanted) {
    for (uint32_t index = 0; index < families.size(); ++index) {
        if ((families[index].queueFlags & wanted) && !(families[index].queueFlags & unwanted)) {
            return index;
        }
    }
    return std::nullopt;
}

/// Whether a feature is on in a chain, which may hold it in either of two structures.
template <class Core, class Extension>
bool is_enabled(const VkPhysicalDeviceFeatures2* features, vk::Bool32 Core::* in_core,
                vk::Bool32 Extension::* in_extension) {
    for (const auto* link = reinterpret_cast<const vk::BaseInStructure*>(features); link != nullptr;
         link = link->pNext) {
        if (link->sType == Core::structureType) {
            return reinterpret_cast<const Core*>(link)->*in_core != 0;
        }
        if (link->sType == Extension::structureType) {
            return reinterpret_cast<const Extension*>(link)->*in_extension != 0;
        }
    }
    return false;
}

using Features11 = vk::PhysicalDeviceVulkan11Features;
using Features12 = vk::PhysicalDeviceVulkan12Features;
using Features13 = vk::PhysicalDeviceVulkan13Features;

bool has_required_features(const VkPhysicalDeviceFeatures2* features) {
    return is_enabled(features, &Features12::timelineSemaphore,
                      &vk::PhysicalDeviceTimelineSemaphoreFeatures::timelineSemaphore) &&
           is_enabled(features, &Features12::bufferDeviceAddress,
                      &vk::PhysicalDeviceBufferDeviceAddressFeatures::bufferDeviceAddress) &&
           is_enabled(features, &Features13::synchronization2,
                      &vk::PhysicalDeviceSynchronization2Features::synchronization2);
}

bool offers_shader_fma(const vk::raii::PhysicalDevice& device) {
    if (!has_extension(device, ShaderFmaFeatures::extension)) {
        return false;
    }
    ShaderFmaFeatures fma;
    vk::PhysicalDeviceFeatures2 features{.pNext = &fma};
    device.getDispatcher()->vkGetPhysicalDeviceFeatures2(
        *device, &static_cast<VkPhysicalDeviceFeatures2&>(features));
    return fma.float32 != 0;
}

std::vector<vk::SemaphoreSubmitInfo> to_submit_infos(std::span<const Moment> moments) {
    std::vector<vk::SemaphoreSubmitInfo> infos;
    for (const Moment& moment : moments) {
        infos.push_back({.semaphore = moment.semaphore,
                         .value = moment.value,
                         .stageMask = vk::PipelineStageFlagBits2::eAllCommands});
    }
    return infos;
}

} // namespace

Device::Handles::Handles(PFN_vkGetInstanceProcAddr loader, bool is_borrowed)
    : borrowed(is_borrowed), context(loader) {}

Device::Handles::~Handles() {
    if (borrowed) {
        static_cast<void>(device.release());
        static_cast<void>(instance.release());
    }
}

Device::Device(const DeviceChoice& choice) : handles_(open_driver(choice.driver), false) {
    access_.get_proc_addr = handles_.context.getDispatcher()->vkGetInstanceProcAddr;
    handles_.instance = create_instance(handles_.context);
    handles_.physical = choose_device(handles_.instance, choice);

    // A family without graphics leaves the desktop responsive; one that only copies runs beside it.
    using Flag = vk::QueueFlagBits;
    const auto families = handles_.physical.getQueueFamilyProperties();
    access_.compute_family = find_family(families, Flag::eCompute, Flag::eGraphics)
                                 .value_or(find_family(families, Flag::eCompute, {}).value_or(0));
    access_.transfer_family = find_family(families, Flag::eTransfer,
                                          ~vk::QueueFlags(Flag::eTransfer | Flag::eSparseBinding))
                                  .value_or(access_.compute_family);
    access_.transfer_queue_count =
        std::min(families[transfer_family()].queueCount, max_transfer_queues);
    const std::array<float, max_transfer_queues> priorities{};
    const std::array<vk::DeviceQueueCreateInfo, 2> queues{
        {{.queueFamilyIndex = compute_family(),
          .queueCount = 1,
          .pQueuePriorities = priorities.data()},
         {.queueFamilyIndex = transfer_family(),
          .queueCount = access_.transfer_queue_count,
          .pQueuePriorities = priorities.data()}}};

    const auto offered =
        handles_.physical.getFeatures2<vk::PhysicalDeviceFeatures2, Features11, Features12>();
    auto& features = own_features_.get();
    features.features.shaderFloat64 = offered.get().features.shaderFloat64;
    own_features_.get<Features11>().storageBuffer16BitAccess =
        offered.get<Features11>().storageBuffer16BitAccess;
    // The benchmark's probe of the float16 rate needs this; the scoring does not.
    own_features_.get<Features12>().shaderFloat16 = offered.get<Features12>().shaderFloat16;
    own_features_.get<Features12>().timelineSemaphore = vk::True;
    own_features_.get<Features12>().bufferDeviceAddress = vk::True;
    own_features_.get<Features13>().synchronization2 = vk::True;
    const bool has_fma = offers_shader_fma(handles_.physical);
    if (has_fma) {
        own_fma_features_.float32 = vk::True;
        own_features_.get<Features13>().pNext = &own_fma_features_;
    }

    handles_.device = handles_.physical.createDevice(
        {.pNext = &features,
         .queueCreateInfoCount = compute_family() == transfer_family() ? 1U : 2U,
         .pQueueCreateInfos = queues.data(),
         .enabledExtensionCount = has_fma ? 1U : 0U,
         .ppEnabledExtensionNames = &ShaderFmaFeatures::extension});
    access_.instance = *handles_.instance;
    access_.physical_device = *handles_.physical;
    access_.device = *handles_.device;
    access_.features = &static_cast<const VkPhysicalDeviceFeatures2&>(features);
    adopt_access();
}

Device::Device(const S2vkVulkanDevice& borrowed)
    : access_(borrowed), handles_(borrowed.get_proc_addr, true) {
    handles_.instance = vk::raii::Instance(handles_.context, borrowed.instance);
    handles_.physical = vk::raii::PhysicalDevice(handles_.instance, borrowed.physical_device);
    handles_.device = vk::raii::Device(handles_.physical, borrowed.device);
    if (!has_required_features(borrowed.features)) {
        throw Error(S2VK_ERROR_DEVICE, "the shared Vulkan device needs timelineSemaphore, "
                                       "bufferDeviceAddress and synchronization2 enabled");
    }
    adopt_access();
}

void Device::adopt_access() {
    const auto queue = [&](uint32_t family, uint32_t index) {
        return handle().getQueue2({.flags = vk::DeviceQueueCreateFlags(access_.queue_flags),
                                   .queueFamilyIndex = family,
                                   .queueIndex = index});
    };
    compute_queue_ = queue(compute_family(), 0);
    if (transfer_family() != compute_family()) {
        const uint32_t count = std::clamp(access_.transfer_queue_count, 1U, max_transfer_queues);
        for (uint32_t index = 0; index < count; ++index) {
            transfer_queues_.push_back(queue(transfer_family(), index));
        }
    }
    summary_ = summarize(handles_.physical);
    has_float64_ = access_.features->features.shaderFloat64 != 0;
    has_float16_ = is_enabled(access_.features, &Features12::shaderFloat16,
                              &vk::PhysicalDeviceShaderFloat16Int8Features::shaderFloat16);
    has_shader_fma_ =
        is_enabled(access_.features, &ShaderFmaFeatures::float32, &ShaderFmaFeatures::float32);
    has_16bit_storage_ =
        is_enabled(access_.features, &Features11::storageBuffer16BitAccess,
                   &vk::PhysicalDevice16BitStorageFeatures::storageBuffer16BitAccess);
}

vk::PhysicalDeviceProperties Device::properties() const {
    return handles_.physical.getProperties();
}

vk::PhysicalDeviceMemoryProperties Device::memory() const {
    return handles_.physical.getMemoryProperties();
}

uint32_t Device::timestamp_bits() const {
    return handles_.physical.getQueueFamilyProperties()[compute_family()].timestampValidBits;
}

std::vector<QueueId> Device::image_copy_queues() const {
    const vk::Extent3D granularity =
        handles_.physical.getQueueFamilyProperties()[transfer_family()].minImageTransferGranularity;
    if (transfer_queues_.empty() || granularity != vk::Extent3D{1, 1, 1}) {
        return {{compute_family(), 0}};
    }
    std::vector<QueueId> queues;
    queues.reserve(transfer_queues_.size());
    for (uint32_t index = 0; index < transfer_queues_.size(); ++index) {
        queues.push_back({transfer_family(), index});
    }
    return queues;
}

void Device::submit(QueueId queue, vk::CommandBuffer commands, std::span<const Moment> waits,
                    std::span<const Moment> signals) const {
    const auto wait_infos = to_submit_infos(waits);
    const auto signal_infos = to_submit_infos(signals);
    const vk::CommandBufferSubmitInfo command_info{.commandBuffer = commands};
    const vk::SubmitInfo2 info{.waitSemaphoreInfoCount = static_cast<uint32_t>(wait_infos.size()),
                               .pWaitSemaphoreInfos = wait_infos.data(),
                               .commandBufferInfoCount = 1,
                               .pCommandBufferInfos = &command_info,
                               .signalSemaphoreInfoCount =
                                   static_cast<uint32_t>(signal_infos.size()),
                               .pSignalSemaphoreInfos = signal_infos.data()};
    submit_under_lock(queue, info, nullptr);
}

void Device::settle(QueueId queue) const {
    const vk::raii::Fence fence(handle(), vk::FenceCreateInfo{});
    submit_under_lock(queue, {}, *fence);
    static_cast<void>(handle().waitForFences(*fence, vk::True, forever));
}

void Device::submit_under_lock(QueueId queue, const vk::SubmitInfo2& info, vk::Fence fence) const {
    const auto call = [&](auto* callback) {
        if (callback != nullptr) {
            callback(access_.opaque, queue.family, queue.index);
        }
    };
    call(access_.lock_queue);
    const ScopeExit unlock([&] { call(access_.unlock_queue); });
    (queue.family == compute_family() ? compute_queue_ : transfer_queues_[queue.index])
        .submit2(info, fence);
}

} // namespace s2vk::vulkan
