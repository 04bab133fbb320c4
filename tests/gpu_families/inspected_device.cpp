#include "gpu_families/inspected_device.hpp"

#include <string_view>

#include "vulkan/driver.hpp"
#include "vulkan/kernels.hpp"

namespace s2vk::test {
namespace {

using namespace vulkan;

/// A device that tells what it compiled. The library borrows it through functions that listen in.
class InspectedDevice {
public:
    InspectedDevice(const std::string& driver, Rewrite rewrite)
        : context_(open_driver(driver)), instance_(create_instance(context_)),
          physical_(choose_device(instance_, {})),
          features_(physical_.getFeatures2<
                    vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                    vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features,
                    vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>()),
          rewrite_(std::move(rewrite)) {
        // These would add bounds checks that the library's own device does not have.
        features_.get().features.robustBufferAccess = vk::False;
        features_.get<vk::PhysicalDeviceVulkan13Features>().robustImageAccess = vk::False;
        const float priority = 0;
        const vk::DeviceQueueCreateInfo queue{.queueCount = 1, .pQueuePriorities = &priority};
        const char* extension = vk::KHRPipelineExecutablePropertiesExtensionName;
        device_ = physical_.createDevice({.pNext = &features_.get(),
                                          .queueCreateInfoCount = 1,
                                          .pQueueCreateInfos = &queue,
                                          .enabledExtensionCount = 1,
                                          .ppEnabledExtensionNames = &extension});
    }

    /// Only the last one lent may be used.
    S2vkVulkanDevice lend() {
        lent = this;
        S2vkVulkanDevice access{};
        access.get_proc_addr = instance_function;
        access.instance = *instance_;
        access.physical_device = *physical_;
        access.device = *device_;
        access.features = &static_cast<const VkPhysicalDeviceFeatures2&>(features_.get());
        return access;
    }

    [[nodiscard]] const std::vector<Compiled>& compiled() const { return compiled_; }

private:
    static PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
        return std::string_view(name) == "vkGetDeviceProcAddr"
                   ? reinterpret_cast<PFN_vkVoidFunction>(device_function)
                   : lent->context_.getDispatcher()->vkGetInstanceProcAddr(instance, name);
    }

    static PFN_vkVoidFunction device_function(VkDevice /*device*/, const char* name) {
        if (std::string_view(name) == "vkGetDeviceProcAddr") {
            return reinterpret_cast<PFN_vkVoidFunction>(device_function);
        }
        if (std::string_view(name) == "vkCreateShaderModule") {
            return reinterpret_cast<PFN_vkVoidFunction>(create_shader);
        }
        if (std::string_view(name) == "vkCreateComputePipelines") {
            return reinterpret_cast<PFN_vkVoidFunction>(create_pipeline);
        }
        return lent->device_.getProcAddr(name);
    }

    static VkResult create_shader(VkDevice device, const VkShaderModuleCreateInfo* asked,
                                  const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
        const std::span words(asked->pCode, asked->codeSize / sizeof(uint32_t));
        std::vector<uint32_t> code(words.begin(), words.end());
        if (lent->rewrite_) {
            lent->rewrite_(code);
        }
        VkShaderModuleCreateInfo info = *asked;
        info.pCode = code.data();
        return lent->device_.getDispatcher()->vkCreateShaderModule(device, &info, allocator,
                                                                   shader);
    }

    /// The library makes one at a time.
    static VkResult create_pipeline(VkDevice device, VkPipelineCache /*cache*/, uint32_t /*count*/,
                                    const VkComputePipelineCreateInfo* asked,
                                    const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
        VkComputePipelineCreateInfo info = *asked;
        info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
                      VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
        const VkResult result = lent->device_.getDispatcher()->vkCreateComputePipelines(
            device, VK_NULL_HANDLE, 1, &info, allocator, pipeline);
        if (result == VK_SUCCESS) {
            lent->compiled_.push_back(lent->inspect({.pipeline = *pipeline}));
        }
        return result;
    }

    [[nodiscard]] Compiled inspect(const vk::PipelineExecutableInfoKHR& executable) const {
        Compiled compiled;
        for (const auto& statistic : device_.getPipelineExecutableStatisticsKHR(executable)) {
            if (statistic.format == vk::PipelineExecutableStatisticFormatKHR::eUint64) {
                compiled.statistics[statistic.name] = statistic.value.u64;
            }
        }
        // The first call gives only sizes. Both drivers list the machine's own code last.
        auto forms = device_.getPipelineExecutableInternalRepresentationsKHR(executable);
        compiled.assembly.resize(forms.at(forms.size() - 1).dataSize);
        forms.back().pData = compiled.assembly.data();
        auto count = static_cast<uint32_t>(forms.size());
        device_.getDispatcher()->vkGetPipelineExecutableInternalRepresentationsKHR(
            *device_, &static_cast<const VkPipelineExecutableInfoKHR&>(executable), &count,
            reinterpret_cast<VkPipelineExecutableInternalRepresentationKHR*>(forms.data()));
        return compiled;
    }

    static inline InspectedDevice* lent = nullptr;

    vk::raii::Context context_;
    vk::raii::Instance instance_;
    vk::raii::PhysicalDevice physical_;
    vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                       vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features,
                       vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>
        features_;
    vk::raii::Device device_ = nullptr;
    Rewrite rewrite_;
    std::vector<Compiled> compiled_;
};

} // namespace

std::vector<Compiled> compile_pipelines(const std::string& driver, const Workload& workload,
                                        const Variant& variant, const Rewrite& rewrite) {
    InspectedDevice inspected(driver, rewrite);
    const Device device(inspected.lend());
    ThreadPool one_thread(1);
    const Kernels kernels(device, PipelineCache(device), workload, variant, one_thread);
    return inspected.compiled();
}

} // namespace s2vk::test
