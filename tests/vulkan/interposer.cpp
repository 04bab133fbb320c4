#include "interposer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <dlfcn.h>
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

extern "C" {
s2vk::test::Interposer s2vk_interposer;
PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name);
}

namespace {

auto& state = s2vk_interposer;
std::mutex messengers_mutex;
std::map<VkInstance, VkDebugUtilsMessengerEXT> messengers;

PFN_vkVoidFunction from_loader(VkInstance instance, const char* name) {
    static const auto loader = [] {
        if (const char* fail_at = std::getenv("S2VK_TEST_FAIL_AT")) {
            state.fail_at = std::stoi(fail_at);
        }
        Dl_info self;
        dladdr(&state, &self);
        const std::string path = self.dli_fname;
        const std::string real =
            path.substr(0, path.rfind('/')) + "/../vulkan-runtime/libvulkan.so.1";
        return reinterpret_cast<PFN_vkGetInstanceProcAddr>(
            dlsym(dlopen(real.c_str(), RTLD_NOW), "vkGetInstanceProcAddr"));
    }();
    return loader(instance, name);
}

template <size_t length> struct Name {
    constexpr Name(const char (&literal)[length]) { std::copy_n(literal, length, text); }
    char text[length]{};
};

/// The last that was looked up; the tests use one driver at a time.
template <Name name> std::atomic<PFN_vkVoidFunction> next_function;
#define NEXT(name) reinterpret_cast<PFN_##name>(next_function<#name>.load())

bool is_turn_to_fail(const char* name) {
    if (++state.calls != state.fail_at) {
        return false;
    }
    state.failed_call = name;
    return true;
}

template <Name name, VkResult failure, class Function> struct Fallible;
template <Name name, VkResult failure, class... Arguments>
struct Fallible<name, failure, VkResult (*)(Arguments...)> {
    static VkResult call(Arguments... arguments) {
        const auto next = reinterpret_cast<VkResult (*)(Arguments...)>(next_function<name>.load());
        return is_turn_to_fail(name.text) ? failure : next(arguments...);
    }
};

VkBool32 count_error(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                     VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                     const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*opaque*/) {
    std::fprintf(stderr, "%s\n", data->pMessage);
    ++state.validation_errors;
    return VK_FALSE;
}

VkResult create_instance(const VkInstanceCreateInfo* asked, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
    if (is_turn_to_fail("vkCreateInstance")) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const VkBool32 yes = VK_TRUE;
    const VkLayerSettingEXT sync{layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &yes};
    const VkLayerSettingsCreateInfoEXT settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                asked->pNext, 1, &sync};
    std::vector<const char*> extensions(asked->ppEnabledExtensionNames,
                                        asked->ppEnabledExtensionNames +
                                            asked->enabledExtensionCount);
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    const VkInstanceCreateInfo validated{asked->sType,
                                         &settings,
                                         asked->flags,
                                         asked->pApplicationInfo,
                                         1,
                                         &layer,
                                         static_cast<uint32_t>(extensions.size()),
                                         extensions.data()};
    const VkResult result =
        NEXT(vkCreateInstance)(state.validates ? &validated : asked, allocator, instance);
    state.live_instances += result == VK_SUCCESS ? 1 : 0;
    if (result != VK_SUCCESS || !state.validates) {
        return result;
    }
    VkDebugUtilsMessengerCreateInfoEXT errors{};
    errors.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT;
    errors.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    errors.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    errors.pfnUserCallback = count_error;
    const std::scoped_lock lock(messengers_mutex);
    return reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        from_loader(*instance, "vkCreateDebugUtilsMessengerEXT"))(*instance, &errors, nullptr,
                                                                  &messengers[*instance]);
}

void destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
    const std::scoped_lock lock(messengers_mutex);
    if (const auto messenger = messengers.extract(instance)) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(from_loader(
            instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger.mapped(), nullptr);
    }
    NEXT(vkDestroyInstance)(instance, allocator);
    --state.live_instances;
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    return is_turn_to_fail("vkAllocateMemory") || info->allocationSize > state.largest_allocation
               ? VK_ERROR_OUT_OF_DEVICE_MEMORY
               : NEXT(vkAllocateMemory)(device, info, allocator, memory);
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
    NEXT(vkGetPhysicalDeviceProperties2)(device, properties);
    if (state.poses_as_gpu) {
        properties->properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    }
}

VkResult create_shader(VkDevice device, const VkShaderModuleCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
    if (is_turn_to_fail("vkCreateShaderModule")) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    const size_t words = info->codeSize / sizeof(uint32_t);
    std::vector<uint32_t> code(info->pCode, info->pCode + words);
    constexpr std::array<uint32_t, 2> declares_float64{2 << 16 | 17, 10};
    if (state.spoiled_constant != 0 &&
        (!state.spares_float64 || std::ranges::search(code, declares_float64).empty())) {
        std::ranges::replace(code, std::bit_cast<uint32_t>(state.spoiled_constant),
                             std::bit_cast<uint32_t>(state.spoiled_constant * 1.0001F));
    }
    ++state.shaders;
    VkShaderModuleCreateInfo changed = *info;
    changed.pCode = code.data();
    return NEXT(vkCreateShaderModule)(device, &changed, allocator, shader);
}

VkResult queue_submit(VkQueue queue, uint32_t count, const VkSubmitInfo2* infos, VkFence fence) {
    ++state.queue_submissions;
    return is_turn_to_fail("vkQueueSubmit2") ? VK_ERROR_DEVICE_LOST
                                             : NEXT(vkQueueSubmit2)(queue, count, infos, fence);
}

/// A lost device has stopped working, so the wait still happens.
VkResult wait_semaphores(VkDevice device, const VkSemaphoreWaitInfo* info, uint64_t timeout) {
    const VkResult result = NEXT(vkWaitSemaphores)(device, info, timeout);
    return is_turn_to_fail("vkWaitSemaphores") ? VK_ERROR_DEVICE_LOST : result;
}

VkResult wait_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                     uint64_t timeout) {
    const VkResult result = NEXT(vkWaitForFences)(device, count, fences, all, timeout);
    return is_turn_to_fail("vkWaitForFences") ? VK_ERROR_DEVICE_LOST : result;
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name);

PFN_vkVoidFunction wrap(std::string_view name, PFN_vkVoidFunction found) {
    struct Wrapper {
        std::string_view name;
        std::atomic<PFN_vkVoidFunction>& next;
        PFN_vkVoidFunction function;
    };
#define WRAP(name, function)                                                                       \
    Wrapper{#name, next_function<#name>, reinterpret_cast<PFN_vkVoidFunction>(function)}
#define FAIL(name, failure) WRAP(name, (Fallible<#name, VK_ERROR_##failure, PFN_##name>::call))
    static const std::array wrappers{
        WRAP(vkGetInstanceProcAddr, vkGetInstanceProcAddr),
        WRAP(vkGetDeviceProcAddr, device_function),
        WRAP(vkCreateInstance, create_instance),
        WRAP(vkDestroyInstance, destroy_instance),
        WRAP(vkAllocateMemory, allocate_memory),
        WRAP(vkCreateShaderModule, create_shader),
        WRAP(vkQueueSubmit2, queue_submit),
        WRAP(vkGetPhysicalDeviceProperties2, get_properties),
        WRAP(vkWaitSemaphores, wait_semaphores),
        WRAP(vkWaitForFences, wait_fences),
        FAIL(vkEnumeratePhysicalDevices, INITIALIZATION_FAILED),
        FAIL(vkCreateDevice, DEVICE_LOST),
        FAIL(vkCreatePipelineCache, OUT_OF_HOST_MEMORY),
        FAIL(vkGetPipelineCacheData, OUT_OF_HOST_MEMORY),
        FAIL(vkCreatePipelineLayout, OUT_OF_HOST_MEMORY),
        FAIL(vkCreateComputePipelines, OUT_OF_HOST_MEMORY),
        FAIL(vkCreateBuffer, OUT_OF_HOST_MEMORY),
        FAIL(vkBindBufferMemory, OUT_OF_HOST_MEMORY),
        FAIL(vkMapMemory, MEMORY_MAP_FAILED),
        FAIL(vkCreateSemaphore, OUT_OF_HOST_MEMORY),
        FAIL(vkCreateFence, OUT_OF_HOST_MEMORY),
        FAIL(vkCreateCommandPool, OUT_OF_HOST_MEMORY),
        FAIL(vkAllocateCommandBuffers, OUT_OF_HOST_MEMORY),
        FAIL(vkBeginCommandBuffer, OUT_OF_HOST_MEMORY),
        FAIL(vkEndCommandBuffer, OUT_OF_DEVICE_MEMORY),
        FAIL(vkCreateQueryPool, OUT_OF_HOST_MEMORY),
        FAIL(vkGetQueryPoolResults, DEVICE_LOST),
        FAIL(vkGetSemaphoreCounterValue, DEVICE_LOST),
    };
    const auto* wrapper = std::ranges::find(wrappers, name, &Wrapper::name);
    if (found == nullptr || wrapper == wrappers.end()) {
        return found;
    }
    wrapper->next = found;
    return wrapper->function;
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
    return wrap(name, NEXT(vkGetDeviceProcAddr)(device, name));
}

} // namespace

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
    return wrap(name, from_loader(instance, name));
}
