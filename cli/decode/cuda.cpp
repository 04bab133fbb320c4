#include "decode/cuda.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include <ffnvcodec/dynlink_loader.h>

extern "C" {
#include <libavutil/hwcontext_cuda.h>
#include <libavutil/imgutils.h>
}

namespace s2vk {
namespace {

/// It stays loaded, since its threads outlive any one use.
struct CudaDriver {
    CudaDriver() {
        int count = 0;
        if (cuda_load_functions(&cuda, nullptr) < 0 || cuvid_load_functions(&video, nullptr) < 0 ||
            cuda->cuInit(0) != CUDA_SUCCESS || cuda->cuDeviceGetCount(&count) != CUDA_SUCCESS) {
            return;
        }
        pin = reinterpret_cast<decltype(pin)>(FFNV_SYM_FUNC(cuda->lib, "cuMemAllocHost_v2"));
        unpin = reinterpret_cast<decltype(unpin)>(FFNV_SYM_FUNC(cuda->lib, "cuMemFreeHost"));
        for (int ordinal = 0; ordinal < count; ++ordinal) {
            CUdevice device = 0;
            CUuuid uuid{};
            cuda->cuDeviceGet(&device, ordinal);
            cuda->cuDeviceGetUuid(&uuid, device);
            std::memcpy(devices.emplace_back().data(), uuid.bytes, sizeof uuid.bytes);
        }
    }

    CudaFunctions* cuda = nullptr;
    CuvidFunctions* video = nullptr;
    CUresult (*pin)(void** memory, size_t bytes) = nullptr;
    CUresult (*unpin)(void* memory) = nullptr;
    std::vector<vulkan::Uuid> devices;
};

const CudaDriver& driver() {
    static const CudaDriver loaded;
    return loaded;
}

void cuda_check(CUresult result) {
    if (result != CUDA_SUCCESS) {
        const char* name = "an unknown error";
        driver().cuda->cuGetErrorName(result, &name);
        throw InputFault(std::string("CUDA gave ") + name);
    }
}

AVCUDADeviceContext& cuda_context(const AvBuffer& device) {
    return *static_cast<AVCUDADeviceContext*>(
        reinterpret_cast<AVHWDeviceContext*>(device->data)->hwctx);
}

/// Makes a device's context the thread's own for a while.
class CurrentContext {
public:
    explicit CurrentContext(const AvBuffer& device) {
        driver().cuda->cuCtxPushCurrent(cuda_context(device).cuda_ctx);
    }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;
    ~CurrentContext() {
        CUcontext popped = nullptr;
        driver().cuda->cuCtxPopCurrent(&popped);
    }
};

/// FFmpeg would put all decoders on one stream, download through pageable memory, and not report a
/// copy that fails.
class CudaLane final : public HardwareLane {
public:
    explicit CudaLane(const AvBuffer& shared)
        : device_(allocated(av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA))) {
        AVCUDADeviceContext& own = cuda_context(device_);
        own.cuda_ctx = cuda_context(shared).cuda_ctx;
        av_check(av_hwdevice_ctx_init(device_.get()));
        const CurrentContext current(device_);
        cuda_check(driver().cuda->cuStreamCreate(&own.stream, CU_STREAM_NON_BLOCKING));
    }

    ~CudaLane() override {
        const CurrentContext current(device_);
        driver().unpin(pinned_);
        driver().cuda->cuStreamDestroy(cuda_context(device_).stream);
    }

    [[nodiscard]] AVBufferRef* device() const override { return device_.get(); }

    const AVFrame& download(const AVFrame& frame) override {
        const CurrentContext current(device_);
        const AVPixelFormat layout = ff_s2_software_format(&frame);
        lay_out(layout, frame.width, frame.height);
        const int chroma_rows =
            AV_CEIL_RSHIFT(frame.height, av_pix_fmt_desc_get(layout)->log2_chroma_h);
        for (int plane = 0; plane < av_pix_fmt_count_planes(layout); ++plane) {
            CUDA_MEMCPY2D copy;
            std::memset(&copy, 0, sizeof copy);
            copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
            copy.srcDevice = reinterpret_cast<CUdeviceptr>(frame.data[plane]);
            copy.srcPitch = frame.linesize[plane];
            copy.dstMemoryType = CU_MEMORYTYPE_HOST;
            copy.dstHost = host_->data[plane];
            copy.dstPitch = host_->linesize[plane];
            copy.WidthInBytes = std::min(copy.srcPitch, copy.dstPitch);
            copy.Height = plane == 0 ? frame.height : chroma_rows;
            cuda_check(driver().cuda->cuMemcpy2DAsync(&copy, cuda_context(device_).stream));
        }
        cuda_check(driver().cuda->cuStreamSynchronize(cuda_context(device_).stream));
        return *host_;
    }

private:
    void lay_out(AVPixelFormat layout, int width, int height) {
        constexpr int alignment = 64;
        const int bytes = av_check(av_image_get_buffer_size(layout, width, height, alignment));
        if (bytes > pinned_bytes_) {
            pinned_bytes_ = 0;
            driver().unpin(std::exchange(pinned_, nullptr));
            cuda_check(driver().pin(&pinned_, bytes));
            pinned_bytes_ = bytes;
        }
        host_->format = layout;
        av_image_fill_arrays(host_->data, host_->linesize, static_cast<uint8_t*>(pinned_), layout,
                             width, height, alignment);
    }

    AvBuffer device_;
    void* pinned_ = nullptr;
    int pinned_bytes_ = 0;
    AvFrame host_ = new_frame();
};

class CudaAccelerator final : public Accelerator {
public:
    explicit CudaAccelerator(ptrdiff_t ordinal) {
        AVBufferRef* device = nullptr;
        av_check(av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA,
                                        std::to_string(ordinal).c_str(), nullptr, 0));
        device_.reset(device);
    }

    [[nodiscard]] std::string name() const override { return "cuda"; }

    [[nodiscard]] int engines(const AVCodecParameters& codec) const override {
        static const std::map<AVCodecID, cudaVideoCodec> codecs{
            {AV_CODEC_ID_H264, cudaVideoCodec_H264},
            {AV_CODEC_ID_HEVC, cudaVideoCodec_HEVC},
            {AV_CODEC_ID_VP9, cudaVideoCodec_VP9},
            {AV_CODEC_ID_AV1, cudaVideoCodec_AV1}};
        const AVPixFmtDescriptor* layout =
            av_pix_fmt_desc_get(static_cast<AVPixelFormat>(codec.format));
        if (layout == nullptr || !codecs.contains(codec.codec_id)) {
            return 0;
        }
        CUVIDDECODECAPS abilities{};
        abilities.eCodecType = codecs.at(codec.codec_id);
        abilities.eChromaFormat = layout->log2_chroma_h > 0   ? cudaVideoChromaFormat_420
                                  : layout->log2_chroma_w > 0 ? cudaVideoChromaFormat_422
                                                              : cudaVideoChromaFormat_444;
        abilities.nBitDepthMinus8 = layout->comp[0].depth - 8;
        const CurrentContext current(device_);
        cuda_check(driver().video->cuvidGetDecoderCaps(&abilities));
        return abilities.bIsSupported != 0 ? std::max<int>(abilities.nNumNVDECs, 1) : 0;
    }

    [[nodiscard]] std::unique_ptr<HardwareLane> open_lane() const override {
        return std::make_unique<CudaLane>(device_);
    }

private:
    AvBuffer device_;
};

} // namespace

const std::vector<vulkan::Uuid>& cuda_devices() {
    return driver().devices;
}

std::unique_ptr<Accelerator> open_cuda(const vulkan::Uuid& uuid) {
    const auto found = std::ranges::find(cuda_devices(), uuid);
    if (found == cuda_devices().end()) {
        throw InputFault("CUDA does not offer this device");
    }
    return std::make_unique<CudaAccelerator>(found - cuda_devices().begin());
}

} // namespace s2vk
