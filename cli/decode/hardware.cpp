#include "decode/hardware.hpp"

#include "decode/cuda.hpp"

namespace s2vk {
namespace {

class TransferLane final : public HardwareLane {
public:
    explicit TransferLane(AVBufferRef* device) : device_(device) {}

    [[nodiscard]] AVBufferRef* device() const override { return device_; }

    const AVFrame& download(const AVFrame& frame) override {
        if (host_->width != frame.width || host_->height != frame.height ||
            host_->format != ff_s2_software_format(&frame)) {
            av_frame_unref(host_.get());
            host_->format = ff_s2_software_format(&frame);
        }
        av_check(av_hwframe_transfer_data(host_.get(), &frame, 0));
        return *host_;
    }

private:
    AVBufferRef* device_;
    AvFrame host_ = new_frame();
};

/// A device that FFmpeg opens, and downloads from, by itself.
class PlainAccelerator final : public Accelerator {
public:
    PlainAccelerator(AVHWDeviceType type, const std::string& address) : type_(type) {
        AVBufferRef* device = nullptr;
        av_check(av_hwdevice_ctx_create(&device, type, address.c_str(), nullptr, 0));
        device_.reset(device);
    }

    [[nodiscard]] std::string name() const override { return av_hwdevice_get_type_name(type_); }
    [[nodiscard]] int engines(const AVCodecParameters& /*codec*/) const override { return 1; }

    [[nodiscard]] std::unique_ptr<HardwareLane> open_lane() const override {
        return std::make_unique<TransferLane>(device_.get());
    }

private:
    AVHWDeviceType type_;
    AvBuffer device_;
};

} // namespace

std::unique_ptr<Accelerator> open_accelerator(const std::string& kind,
                                              const vulkan::DeviceSummary& gpu) {
    if (kind == "cuda") {
        return open_cuda(gpu.uuid);
    }
    if (kind == "vaapi") {
        if (!gpu.render_node) {
            throw InputFault("the device has no render node");
        }
        return std::make_unique<PlainAccelerator>(
            AV_HWDEVICE_TYPE_VAAPI, "/dev/dri/renderD" + std::to_string(*gpu.render_node));
    }
    if (kind == "vulkan") {
        return std::make_unique<PlainAccelerator>(AV_HWDEVICE_TYPE_VULKAN,
                                                  std::to_string(gpu.index));
    }
    try {
        return open_accelerator(gpu.vendor == vulkan::Vendor::nvidia ? "cuda" : "vaapi", gpu);
    } catch (const InputFault&) {
        return open_accelerator("vulkan", gpu);
    }
}

} // namespace s2vk
