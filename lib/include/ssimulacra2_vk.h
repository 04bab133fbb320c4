/* SSIMULACRA 2 on Vulkan or the CPU, with libjxl's score.
 *
 *   s2vk_default_settings, s2vk_create    choose a back end
 *   s2vk_configure                        describe the inputs
 *   s2vk_submit, s2vk_receive             queue pictures, collect scores in the same order
 *   s2vk_destroy
 *
 * One thread at a time may use a context; contexts are independent of each other.
 * Include <vulkan/vulkan.h> first to get the types for a borrowed device and its frames.
 */
#ifndef SSIMULACRA2_VK_H
#define SSIMULACRA2_VK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef _WIN32
#define S2VK_API
#else
#define S2VK_API __attribute__((visibility("default")))
#endif

enum {
    S2VK_MIN_SIDE = 8,
    S2VK_MAX_SIDE = 16384,
    S2VK_MAX_DISTORTED = 16,
    S2VK_MAX_PLANES = 4,
    S2VK_THUMBNAIL_WIDTH = 128,
    S2VK_THUMBNAIL_HEIGHT = 72,
    S2VK_THUMBNAILS_AHEAD = 32,
};

/* Failures are negative, and s2vk_error has their text. A failed device stays failed. */
typedef enum S2vkStatus {
    S2VK_OK = 0,
    S2VK_AGAIN = 1, /* submit: receive a result first. Others: the answer is not ready. */
    S2VK_EMPTY = 2, /* receive: every submission has been received. */
    S2VK_ERROR_INVALID = -1,
    S2VK_ERROR_UNSUPPORTED = -2,
    S2VK_ERROR_MEMORY = -3,
    S2VK_ERROR_DEVICE = -4,
    S2VK_ERROR_IO = -5,
} S2vkStatus;

/* ---- Formats ---- */

typedef enum S2vkColorModel {
    S2VK_MODEL_YUV,     /* components Y, Cb, Cr */
    S2VK_MODEL_RGB,     /* components R, G, B */
    S2VK_MODEL_GRAY,    /* component 0 alone */
    S2VK_MODEL_PALETTE, /* component 0 indexes plane 1: 256 uint32_t values 0xAARRGGBB */
} S2vkColorModel;

/* Where one component's samples lie. A sample is `depth` bits, `shift` bits up in the
 * little-endian word of 1, 2 or 4 bytes (the smallest that holds it) at
 * planes[plane] + y * strides[plane] + offset + x * step. Words are aligned to their size. */
typedef struct S2vkComponent {
    int plane;
    int step;
    int offset;
    int shift;
    int depth; /* up to 16, or 32 for float */
} S2vkComponent;

/* Pixel layouts that s2vk_default_format fills in. Others are described component by component. */
typedef enum S2vkLayout {
    S2VK_LAYOUT_YUV420P,
    S2VK_LAYOUT_YUV420P10,
    S2VK_LAYOUT_YUV444P,
    S2VK_LAYOUT_YUV444P10,
    S2VK_LAYOUT_NV12,
    S2VK_LAYOUT_P010,
    S2VK_LAYOUT_RGB24,
    S2VK_LAYOUT_RGBA,
    S2VK_LAYOUT_RGB48,
} S2vkLayout;

/* Matrix, transfer and primaries are ITU-T H.273 code points, as FFmpeg's enums are. */
enum { S2VK_UNTAGGED = 2 };

typedef enum S2vkRange { S2VK_RANGE_UNTAGGED, S2VK_RANGE_LIMITED, S2VK_RANGE_FULL } S2vkRange;

typedef enum S2vkSiting {
    S2VK_SITING_UNTAGGED,
    S2VK_SITING_LEFT,
    S2VK_SITING_CENTER,
    S2VK_SITING_TOP_LEFT,
    S2VK_SITING_TOP,
    S2VK_SITING_BOTTOM_LEFT,
    S2VK_SITING_BOTTOM,
} S2vkSiting;

/* A rectangle in the reference's pixels. */
typedef struct S2vkArea {
    int left;
    int top;
    int width;
    int height;
} S2vkArea;

/* Colour that tags cannot express. Equal arguments give the same pointer, which lasts as long as
 * the process. NULL means that memory ran out; s2vk_configure reports a damaged profile. */
typedef struct S2vkProfile S2vkProfile;
S2VK_API const S2vkProfile* s2vk_icc_profile(const void* data, size_t size);
/* Light is the signal to the power of `exponent`. Untagged primaries are BT.709's. */
S2VK_API const S2vkProfile* s2vk_gamma_profile(double exponent, int primaries);

typedef struct S2vkFormat {
    int width;
    int height;
    int aspect_num; /* sample aspect ratio; 0 means square */
    int aspect_den;

    S2vkColorModel model;
    int is_float;  /* IEEE float32 samples, nominally 0 to 1 */
    int has_alpha; /* component 3, or the palette's alpha */
    int premultiplied;
    int log2_chroma_width; /* subsampling of Cb and Cr */
    int log2_chroma_height;
    S2vkComponent components[4];

    int matrix;
    int transfer;
    int primaries;
    S2vkRange range;
    S2vkSiting siting;

    int interlaced; /* rows are resampled within their own field */
    /* Where a cropped or padded distorted picture lies; it may reach beyond the reference. Only the
     * area that all inputs cover is scored. All zero: it is scaled to the reference. */
    S2vkArea placement;
    const S2vkProfile* profile; /* if not NULL, it replaces SDR transfer and primaries tags */
} S2vkFormat;

/* An untagged format with square pixels. */
S2VK_API S2vkFormat s2vk_default_format(S2vkLayout layout, int width, int height);

/* ---- Context ---- */

typedef enum S2vkBackend { S2VK_BACKEND_AUTO, S2VK_BACKEND_VULKAN, S2VK_BACKEND_CPU } S2vkBackend;
typedef enum S2vkXyb { S2VK_XYB_AUTO, S2VK_XYB_CPU, S2VK_XYB_GPU } S2vkXyb;
typedef enum S2vkMode { S2VK_MODE_REFERENCE, S2VK_MODE_FAST, S2VK_MODE_AUTO } S2vkMode;
typedef enum S2vkChroma {
    S2VK_CHROMA_BICUBIC,
    S2VK_CHROMA_BILINEAR,
    S2VK_CHROMA_NEAREST,
} S2vkChroma;
typedef enum S2vkSeverity { S2VK_WARNING, S2VK_INFO, S2VK_VERBOSE } S2vkSeverity;

typedef struct S2vkContext S2vkContext;
typedef struct S2vkVulkanDevice S2vkVulkanDevice;
typedef struct S2vkVulkanFrame S2vkVulkanFrame;

typedef struct S2vkSettings {
    S2vkBackend backend; /* auto: the borrowed or the best real GPU, unless the CPU is faster */
    S2vkXyb xyb;         /* where pictures become XYB; the bits are the same either way */
    S2vkMode mode;       /* auto, the default: fast for HDR, else reference */
    S2vkChroma chroma;
    int threads;          /* 0: one per processor */
    int batch_size;       /* most submissions in one piece of device work; 0: by time and memory */
    size_t device_memory; /* bytes of device memory to stay under where one pair fits; 0: 2 GB */
    int heat_map;         /* lets s2vk_submit draw heat maps */
    const char* device;   /* a device of the context's own: index or part of a name; NULL: best */
    const char* driver;   /* path of a Vulkan driver's manifest or library; NULL: the system's */
    const S2vkVulkanDevice* borrowed_device; /* copied; the device must outlive the context */

    /* Gets one line at a time, with no line end, on the thread that called the library. */
    void (*message)(void* opaque, S2vkSeverity severity, const char* text);
    void* message_opaque;
} S2vkSettings;

S2VK_API const char* s2vk_version(void);
S2VK_API S2vkSettings s2vk_default_settings(void);

/* On failure too, *context is set (unless memory ran out): read its error, then destroy it. */
S2VK_API S2vkStatus s2vk_create(const S2vkSettings* settings, S2vkContext** context);

/* Abandons whatever is in flight; no picture is touched once this returns. Takes NULL. */
S2VK_API void s2vk_destroy(S2vkContext* context);

/* The last failure's cause, valid until the next call on the context. Takes NULL. */
S2VK_API const char* s2vk_error(const S2vkContext* context);

typedef struct S2vkInputs {
    S2vkFormat reference;
    S2vkFormat distorted[S2VK_MAX_DISTORTED];
    int distorted_count;
    int on_device; /* some pictures will be Vulkan frames of the borrowed device */
} S2vkInputs;

/* Checks the formats, settles missing tags and reports both through `message`. Call it again,
 * with nothing in flight, when a format changes. */
S2VK_API S2vkStatus s2vk_configure(S2vkContext* context, const S2vkInputs* inputs);

/* What s2vk_configure settled on. */
typedef struct S2vkSetup {
    S2vkBackend backend; /* never auto */
    S2vkXyb xyb;         /* never auto; Vulkan frames are taken only where this is S2VK_XYB_GPU */
    const char* device;  /* the device's name, or the CPU's instruction set */
    int emulated_fma;    /* the driver splits fma, so the shaders do it in float64 */
    int capacity;        /* submissions that can be in flight; of Vulkan frames, maybe fewer */
    size_t device_bytes; /* device memory in use */
    S2vkInputs inputs;   /* with every tag as it is read */
    S2vkMode mode;       /* never auto */
    S2vkArea area;       /* the part of the reference that is scored */
} S2vkSetup;

/* NULL until s2vk_configure has succeeded; valid until it is called again. */
S2VK_API const S2vkSetup* s2vk_setup(const S2vkContext* context);

/* ---- Scoring ---- */

/* Host planes, or a Vulkan frame. Strides are in bytes and may be negative. */
typedef struct S2vkPicture {
    const void* planes[S2VK_MAX_PLANES];
    ptrdiff_t strides[S2VK_MAX_PLANES];
    S2vkVulkanFrame* vulkan;
} S2vkPicture;

typedef struct S2vkSubmission {
    S2vkPicture reference;
    S2vkPicture distorted[S2VK_MAX_DISTORTED]; /* one left zeroed is not scored */
    int64_t tag;                               /* comes back in the result */

    /* With the heat_map setting, optional: gets 8-bit sRGB R, G, B at the reference's size,
     * showing where distorted[0] loses its points. Complete when the result is received. */
    uint8_t* heat_map;
    ptrdiff_t heat_map_stride;
} S2vkSubmission;

typedef struct S2vkScore {
    int scored; /* 0 where the submission had no such picture */
    double score;
    /* The weighted error of each kind; the score falls with their sum. */
    double structure;
    double artifact;
    double detail_loss;
} S2vkScore;

typedef struct S2vkResult {
    int64_t tag;
    S2vkScore scores[S2VK_MAX_DISTORTED];
} S2vkResult;

/* Queues the pictures. Their memory must stay valid and unchanged until the result is received. */
S2VK_API S2vkStatus s2vk_submit(S2vkContext* context, const S2vkSubmission* submission);

/* Gives the oldest result. With `wait`, it blocks in place of returning S2VK_AGAIN. */
S2VK_API S2vkStatus s2vk_receive(S2vkContext* context, int wait, S2vkResult* result);

/* Starts all queued work now, without waiting for a batch to fill. */
S2VK_API S2vkStatus s2vk_flush(S2vkContext* context);

/* Writable planes that reach the device with no copy on the host. */
typedef struct S2vkBuffer {
    void* planes[S2VK_MAX_PLANES];
    ptrdiff_t strides[S2VK_MAX_PLANES];
    S2vkPicture picture; /* the same planes, to submit */
} S2vkBuffer;

enum { S2VK_REFERENCE = -1 };

/* Lends a buffer for `input`: S2VK_REFERENCE or a distorted input's index. Fill and submit it as
 * often as you like; it lasts until the next s2vk_configure or s2vk_destroy. */
S2VK_API S2vkStatus s2vk_lend_buffer(S2vkContext* context, int input, S2vkBuffer* buffer);

/* Brightness from 0 (black) to 1 (white) on a fixed grid, to tell which frames belong together. */
typedef struct S2vkThumbnail {
    float luma[S2VK_THUMBNAIL_HEIGHT][S2VK_THUMBNAIL_WIDTH];
} S2vkThumbnail;

/* Takes any format, configured or not. A Vulkan frame has to be fetched first. If it has an `id`,
 * then without `wait` this starts that and gives S2VK_AGAIN: call again later, or never. Beyond
 * S2VK_THUMBNAILS_AHEAD frames for each input, the oldest is forgotten and fetched anew. */
S2VK_API S2vkStatus s2vk_thumbnail(S2vkContext* context, const S2vkFormat* format,
                                   const S2vkPicture* picture, int wait, S2vkThumbnail* thumbnail);

/* ---- Devices ---- */

typedef struct S2vkDeviceInfo {
    int index;
    const char* name;
    const char* driver;
    int is_real_gpu;
} S2vkDeviceInfo;

/* Calls `found` for each Vulkan device that `driver` (NULL: the system) offers; returns how many.
 * To check one, create a context on it with S2VK_BACKEND_VULKAN and configure that. */
S2VK_API int s2vk_list_devices(const char* driver,
                               void (*found)(void* opaque, const S2vkDeviceInfo* device),
                               void* opaque);

#ifdef __cplusplus
}
#endif

#endif /* SSIMULACRA2_VK_H */

#if defined(VK_VERSION_1_3) && !defined(SSIMULACRA2_VK_VULKAN_H)
#define SSIMULACRA2_VK_VULKAN_H

/* A Vulkan 1.3 device with timelineSemaphore, bufferDeviceAddress and synchronization2 enabled.
 * The context uses compute queue 0 and up to two transfer queues, and never waits for the device
 * to idle. */
struct S2vkVulkanDevice {
    PFN_vkGetInstanceProcAddr get_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    const VkPhysicalDeviceFeatures2* features; /* those enabled; read in s2vk_create only */
    uint32_t compute_family;
    uint32_t transfer_family; /* for uploads; may be compute_family */
    VkDeviceQueueCreateFlags queue_flags;
    /* Called around each submission; NULL where no other thread uses these queues. */
    void (*lock_queue)(void* opaque, uint32_t family, uint32_t index);
    void (*unlock_queue)(void* opaque, uint32_t family, uint32_t index);
    void* opaque;
    uint32_t transfer_queue_count; /* those created in transfer_family; 0 counts as 1 */
};

/* Needs VK_IMAGE_USAGE_TRANSFER_SRC_BIT, and must be usable from both of the device's families. */
typedef struct S2vkVulkanImage {
    VkImage image;
    VkImageLayout layout;  /* updated */
    VkAccessFlags2 access; /* updated */
    VkSemaphore semaphore; /* timeline: the context waits for `value` and signals the next */
    uint64_t value;        /* updated */
} S2vkVulkanImage;

/* One multi-plane image, or an image for each plane, with the bytes of the input's format.
 * The struct is used only during the call it is passed to; the images, until their semaphores have
 * the updated values. */
struct S2vkVulkanFrame {
    S2vkVulkanImage images[S2VK_MAX_PLANES];
    int image_count;
    int crop_left; /* multiples of the chroma subsampling */
    int crop_top;
    /* Optional, for images that other threads use: `lock` fills in their current state and
     * `unlock` takes the updated one. The context never holds two frames' locks. */
    void (*lock)(S2vkVulkanFrame* frame);
    void (*unlock)(S2vkVulkanFrame* frame);
    void* opaque;
    /* Optional: a number, other than 0, that you never give to other pixels. It lets the context
     * use one copy of the frame over several calls. */
    uint64_t id;
};

#endif /* SSIMULACRA2_VK_VULKAN_H */
