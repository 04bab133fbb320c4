#pragma once

#include <limits>
#include <span>
#include <vector>

#include "vulkan/instance.hpp"

#include "ssimulacra2_vk.h"

namespace s2vk::vulkan {

/// A timeout.
inline constexpr uint64_t forever = std::numeric_limits<uint64_t>::max();

/// A value of a timeline semaphore.
struct Moment {
    vk::Semaphore semaphore;
    uint64_t value = 0;
};

struct QueueId {
    uint32_t family = 0;
    uint32_t index = 0;
};

/// VK_KHR_shader_fma's features, spelled out since older headers lack them.
struct ShaderFmaFeatures {
    static constexpr auto structureType = static_cast<vk::StructureType>(1000579000);
    static constexpr const char* extension = "VK_KHR_shader_fma";

    vk::StructureType type = structureType;
    void* next = nullptr;
    vk::Bool32 float16 = vk::False;
    vk::Bool32 float32 = vk::False;
    vk::Bool32 float64 = vk::False;
};

/// A Vulkan device, of our own or borrowed, with the queues and features we may use.
class Device {
public:
    explicit Device(const DeviceChoice& choice);
    explicit Device(const S2vkVulkanDevice& borrowed);

    [[nodiscard]] const vk::raii::Device& handle() const { return handles_.device; }
    [[nodiscard]] const DeviceSummary& summary() const { return summary_; }
    [[nodiscard]] vk::PhysicalDeviceProperties properties() const;
    [[nodiscard]] vk::PhysicalDeviceMemoryProperties memory() const;
    /// Of the compute queue's clock; 0 where it has none.
    [[nodiscard]] uint32_t timestamp_bits() const;
    [[nodiscard]] bool has_float64() const { return has_float64_; }
    [[nodiscard]] bool has_float16() const { return has_float16_; }
    [[nodiscard]] bool has_shader_fma() const { return has_shader_fma_; }
    [[nodiscard]] bool has_16bit_storage() const { return has_16bit_storage_; }

    [[nodiscard]] uint32_t compute_family() const { return access_.compute_family; }
    [[nodiscard]] uint32_t transfer_family() const { return access_.transfer_family; }
    /// Each transfer queue has a copy engine of its own, and one is slower than the scoring.
    /// Where they cannot copy any rectangle of an image, it is the compute queue.
    [[nodiscard]] std::vector<QueueId> image_copy_queues() const;

    void submit(QueueId queue, vk::CommandBuffer commands, std::span<const Moment> waits,
                std::span<const Moment> signals) const;

    /// Waits until the driver has let go of what was submitted to the queue so far. Unlike
    /// vkQueueWaitIdle, it does not keep others from the queue meanwhile.
    void settle(QueueId queue) const;

    /// What another context needs to borrow this device. Neither may submit while the other does.
    [[nodiscard]] const S2vkVulkanDevice& lend() const { return access_; }

private:
    /// Lets go of borrowed handles in place of destroying them.
    struct Handles {
        Handles(PFN_vkGetInstanceProcAddr loader, bool is_borrowed);
        Handles(const Handles&) = delete;
        Handles& operator=(const Handles&) = delete;
        ~Handles();

        bool borrowed;
        vk::raii::Context context;
        vk::raii::Instance instance = nullptr;
        vk::raii::PhysicalDevice physical = nullptr;
        vk::raii::Device device = nullptr;
    };

    void adopt_access();
    void submit_under_lock(QueueId queue, const vk::SubmitInfo2& info, vk::Fence fence) const;

    S2vkVulkanDevice access_{};
    Handles handles_;
    vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                       vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>
        own_features_;
    ShaderFmaFeatures own_fma_features_;
    vk::raii::Queue compute_queue_ = nullptr;
    std::vector<vk::raii::Queue> transfer_queues_;
    DeviceSummary summary_;
    bool has_float64_ = false;
    bool has_float16_ = false;
    bool has_shader_fma_ = false;
    bool has_16bit_storage_ = false;
};

} // namespace s2vk::vulkan
