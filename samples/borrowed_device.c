/* Scores two images where they are, on a Vulkan device that the program owns.
 * Two flat colours stand in for the output of a decoder or a renderer.
 *
 *   cc borrowed_device.c $(pkg-config --cflags --libs ssimulacra2_vk vulkan) -o borrowed_device
 */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include <vulkan/vulkan.h>

#include <ssimulacra2_vk.h>

enum { WIDTH = 320, HEIGHT = 180 };

#define VK(call) require((call) >= VK_SUCCESS, #call " failed")

typedef struct Frame {
    S2vkVulkanFrame shared; /* what the library reads and updates */
    VkDeviceMemory memory;
} Frame;

static void require(int condition, const char* failure) {
    if (!condition) {
        fprintf(stderr, "%s\n", failure);
        exit(EXIT_FAILURE);
    }
}

static void check(const S2vkContext* context, S2vkStatus status) {
    require(status == S2VK_OK, s2vk_error(context));
}

static uint32_t compute_family(VkPhysicalDevice physical_device) {
    VkQueueFamilyProperties families[16];
    uint32_t count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families);
    uint32_t family = 0;
    while (family < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
        ++family;
    }
    require(family < count, "the device has no compute queue");
    return family;
}

/* The first device, with every feature of `features`'s chain that it supports turned on. */
static S2vkVulkanDevice open_device(VkPhysicalDeviceFeatures2* features) {
    S2vkVulkanDevice vk = {.get_proc_addr = vkGetInstanceProcAddr, .features = features};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
    VK(vkCreateInstance(&instance, NULL, &vk.instance));
    uint32_t count = 1;
    VK(vkEnumeratePhysicalDevices(vk.instance, &count, &vk.physical_device));
    require(count == 1, "there is no Vulkan device");
    vk.compute_family = vk.transfer_family = compute_family(vk.physical_device);

    vkGetPhysicalDeviceFeatures2(vk.physical_device, features);
    features->features.robustBufferAccess = VK_FALSE; /* it costs speed */
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = vk.compute_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = features,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    VK(vkCreateDevice(vk.physical_device, &device, NULL, &vk.device));
    return vk;
}

static Frame create_frame(VkDevice device) {
    Frame frame = {.shared = {.image_count = 1}};
    S2vkVulkanImage* image = &frame.shared.images[0];
    const VkImageCreateInfo description = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                           .imageType = VK_IMAGE_TYPE_2D,
                                           .format = VK_FORMAT_R8G8B8A8_UNORM,
                                           .extent = {WIDTH, HEIGHT, 1},
                                           .mipLevels = 1,
                                           .arrayLayers = 1,
                                           .samples = VK_SAMPLE_COUNT_1_BIT,
                                           .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VK(vkCreateImage(device, &description, NULL, &image->image));

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image->image, &needs);
    const VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = needs.size,
                                         .memoryTypeIndex = ffs((int)needs.memoryTypeBits) - 1};
    VK(vkAllocateMemory(device, &memory, NULL, &frame.memory));
    VK(vkBindImageMemory(device, image->image, frame.memory, 0));

    const VkSemaphoreTypeCreateInfo timeline = {.sType =
                                                    VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                                .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                             .pNext = &timeline};
    VK(vkCreateSemaphore(device, &semaphore, NULL, &image->semaphore));
    return frame;
}

static void destroy_frame(VkDevice device, const Frame* frame) {
    vkDestroySemaphore(device, frame->shared.images[0].semaphore, NULL);
    vkDestroyImage(device, frame->shared.images[0].image, NULL);
    vkFreeMemory(device, frame->memory, NULL);
}

/* Queues the drawing and records the state that it leaves. Nothing waits for it on the host. */
static void draw(const S2vkVulkanDevice* vk, VkCommandPool pool, S2vkVulkanImage* image,
                 VkClearColorValue color) {
    image->layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    image->access = VK_ACCESS_2_TRANSFER_WRITE_BIT;
    image->value += 1;

    VkCommandBuffer commands;
    const VkCommandBufferAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    VK(vkAllocateCommandBuffers(vk->device, &allocation, &commands));
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VK(vkBeginCommandBuffer(commands, &begin));
    const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .newLayout = image->layout,
                                          .image = image->image,
                                          .subresourceRange = whole};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    vkCmdClearColorImage(commands, image->image, image->layout, &color, 1, &whole);
    VK(vkEndCommandBuffer(commands));

    const VkTimelineSemaphoreSubmitInfo timeline = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &image->value};
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .pNext = &timeline,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands,
                                 .signalSemaphoreCount = 1,
                                 .pSignalSemaphores = &image->semaphore};
    VkQueue queue;
    vkGetDeviceQueue(vk->device, vk->compute_family, 0, &queue);
    VK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
}

static double score(const S2vkVulkanDevice* vk, Frame* reference, Frame* distorted) {
    S2vkSettings settings = s2vk_default_settings();
    settings.borrowed_device = vk;
    S2vkContext* context = NULL;
    const S2vkStatus created = s2vk_create(&settings, &context);
    check(context, created);

    S2vkFormat format = s2vk_default_format(S2VK_LAYOUT_RGBA, WIDTH, HEIGHT);
    format.has_alpha = 0;
    const S2vkInputs inputs = {
        .reference = format, .distorted = {format}, .distorted_count = 1, .on_device = 1};
    check(context, s2vk_configure(context, &inputs));

    const S2vkSubmission submission = {.reference = {.vulkan = &reference->shared},
                                       .distorted = {{.vulkan = &distorted->shared}}};
    check(context, s2vk_submit(context, &submission));
    S2vkResult result;
    check(context, s2vk_receive(context, 1, &result));
    s2vk_destroy(context);
    return result.scores[0].score;
}

int main(void) {
    VkPhysicalDeviceVulkan13Features features13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features features12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &features13};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &features12};
    const S2vkVulkanDevice vk = open_device(&features);
    VkCommandPool pool;
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = vk.compute_family};
    VK(vkCreateCommandPool(vk.device, &pool_info, NULL, &pool));

    Frame reference = create_frame(vk.device);
    Frame distorted = create_frame(vk.device);
    draw(&vk, pool, &reference.shared.images[0], (VkClearColorValue){{0.2F, 0.4F, 0.6F, 1}});
    draw(&vk, pool, &distorted.shared.images[0], (VkClearColorValue){{0.2F, 0.4F, 0.8F, 1}});
    printf("%.6f\n", score(&vk, &reference, &distorted));

    VK(vkDeviceWaitIdle(vk.device));
    destroy_frame(vk.device, &distorted);
    destroy_frame(vk.device, &reference);
    vkDestroyCommandPool(vk.device, pool, NULL);
    vkDestroyDevice(vk.device, NULL);
    vkDestroyInstance(vk.instance, NULL);
    return EXIT_SUCCESS;
}
